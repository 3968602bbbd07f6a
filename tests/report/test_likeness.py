import pytest

from arena.bots.examples import example_bots
from arena.bots.folders import read_folder
from arena.bots.package import Package
from arena.bots.starter import starter_files
from arena.report.standings.likeness import MOST_PARSED_BYTES, same_as
from arena.store.store import Store

OWN = b"""\
import json
class Own(Bot):
    def play(self, turn):
        weights = json.load(open("weights.txt"))
        return max(turn.plays, default=1)
"""
RESTYLED = b"""\
\xef\xbb\xbf'''By Heron.'''\r
import json  # for the weights\r
\r
class Mine( Bot ):\r
\t'''Mine.'''\r
\tdef play(self, turn,):\r
\t\tweights = json.load(open('weights.txt')); return (max(\r
\t\t\tturn.plays, default = 0x1))\r
"""
HUGE = OWN + b"x = 1\n" * MOST_PARSED_BYTES


@pytest.fixture
def alike(tmp_path):
    def alike(**bots):
        with Store.for_writing(tmp_path / "ladder.yaml") as store, store.transaction():
            for name, files in bots.items():
                store.entries.submit(name, Package.of(files))
            return same_as(store.entries.all(), store)

    return alike


@pytest.mark.parametrize(
    ("changes", "same"),
    [
        ({"bot.py": RESTYLED}, True),
        ({"report.pdf": b"%PDF", "notes.txt": b"hi", "test_bot.py": b"x = 1", "README": b""}, True),
        ({"bot.py": OWN.replace(b"max", b"min")}, False),
        ({"bot.py": OWN.replace(b"=1", b"='1'")}, False),
        ({"weights.txt": b"[2]"}, False),
        ({"model.npz": b"1"}, False),
        ({"helper.py": b"x = 1"}, False),
    ],
)
def test_what_makes_another_program(alike, changes, same):
    files = {"bot.py": OWN, "weights.txt": b"[1]"}
    assert alike(Otter=files, Heron=files | changes) == ({"Otter": "Heron", "Heron": "Otter"} if same else {})


def test_the_starter_and_the_examples(alike):
    starter = starter_files()["bot.py"]
    assert alike(
        Otter={"bot.py": b"# mine\n" + starter.replace(b"MyBot", b"Otter"), "essay.rst": b"words"},
        Heron={"bot.py": starter.replace(b"100", b"99")},
        Stoat=read_folder(example_bots()["learner"]),
    ) == {"Otter": "starter", "Stoat": "example bot learner"}


@pytest.mark.parametrize(
    "source",
    [
        b"(" * 5000,
        b"x = " + b"-" * 50_000 + b"1",
        b"x = 0x" + b"f" * 9000,
        b"1" + b"+1" * 20_000,
        b"\0",
        HUGE,
    ],
    ids=["brackets", "signs", "number", "sum", "binary", "huge"],
)
def test_code_that_is_hard_to_parse_is_still_compared(alike, source):
    bots = {"Otter": {"bot.py": source}, "Heron": {"bot.py": source, "README": b""}}
    assert alike(**bots, Stoat={"bot.py": source + b"1"}) == {"Otter": "Heron", "Heron": "Otter"}


def test_a_large_group_is_not_spelt_out(alike):
    found = alike(**{f"b{at}": {"bot.py": OWN + b"# %d" % at} for at in range(9)})
    assert (found["b0"], found["b8"]) == ("b1; b2; b3; b4; b5; and 3 more", "b0; b1; b2; b3; b4; and 3 more")

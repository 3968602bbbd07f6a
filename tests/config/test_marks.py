import pytest

from arena.config.ladder import load_ladder
from arena.config.marks import Criterion
from arena.errors import InputError

GAUNTLET = "format: {kind: gauntlet, against: [random, Heron=./bots/h.py]}\n"


def load(folder, text):
    (folder / "ladder.yaml").write_text(text)
    return load_ladder(folder / "ladder.yaml")


def test_marks_as_people_write_them(tmp_path):
    lines = "- Points: 12,5\n- {against: RANDOM, Win Rate: 55 %, points: 40}\n"
    lines += "- {against: ./bots/h.py, win_rate: 52.5%, points: '7'}\n"
    assert load(tmp_path, f"{GAUNTLET}marks:\n{lines}").marks == (
        Criterion(12.5),
        Criterion(40, "random", 0.55),
        Criterion(7, "Heron", 0.525),
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("{against: random, win_rate: 55, points: 1}", "percent sign. For 55 games in 100, write 55%."),
        ("{against: random, win_rate: 0.55, points: 1}", "write 55%."),
        ("{against: random, win_rate: 101%, points: 1}", "from 0.01% to 100%"),
        ("{against: random, win_rate: nan, points: 1}", "from 0.01% to 100%"),
        ("{against: randon, win_rate: 5%, points: 1}", 'no entry plays "randon".*Did you mean "random"'),
        ("{against: [random], win_rate: 5%, points: 1}", "a line of its own"),
        ("{against: random, points: 1}", 'no "win_rate"'),
        ("{win_rate: 5%, points: 1}", 'no "against"'),
        ("{against: null, win_rate: null, points: 1}", 'no "against"'),
        ("{against: random, win_rate: 5%}", 'no "points"'),
        ("{points: -1}", "from 0.01 to 10,000"),
        ("{points: 1.000001}", "two decimals"),
        ("20", "a list of lines"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, line, words):
    with pytest.raises(InputError, match=f"ladder.yaml:3: .*{words}"):
        load(tmp_path, f"{GAUNTLET}marks:\n- {line}\n")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("marks: [{against: random, win_rate: 5%, points: 1}]", "need a gauntlet"),
        ("marks: [" + "{points: 1}, " * 51 + "]", "the limit is 50"),
        ("format: {kind: swiss, deals: shared}", "an option of gauntlet"),
        ("deals: shared", 'belongs under "format"'),
        ("format: {kind: gauntlet, against: random, deals: same}", "separate, shared"),
        ("stages: [{format: {kind: gauntlet, against: random, deals: shared}}, swiss]", "one gauntlet"),
    ],
)
def test_what_does_not_fit_the_format(tmp_path, text, words):
    with pytest.raises(InputError, match=words):
        load(tmp_path, text)

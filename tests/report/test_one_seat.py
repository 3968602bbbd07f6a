"""`arena replay --as BOT --turn N`."""

import json

import pytest

from arena.cli.show.turn import show_test, show_turn
from arena.record.replay import replay_json
from arena.record.turns import turns_of
from arena_sdk import IllegalMove
from tests.organiser import EAGER
from tests.record.variants import variant_games
from tests.store.playing import fill


@pytest.fixture
def game(store):
    return fill(store, ["ann", "bob"], 2, faulty=["bob"]).tag + "-0"


def run_printed(source, **names):
    printed = {}
    exec(source, printed)
    printed |= names
    (test,) = (value for name, value in printed.items() if name.startswith("test_"))
    test()


def test_it_shows_what_the_bot_saw_and_nothing_more(organiser, game):
    deals = [
        e["cards"]
        for e in json.loads(organiser("replay", game, "--json").stdout)["events"]
        if e["kind"] == "deal"
    ]
    shown = organiser("replay", game, "--as", "BOB", "--turn", 1).stdout
    assert f"bob is dealt {' '.join(deals[1])}" in shown
    assert "ann is dealt 7 cards" in shown
    assert " ".join(deals[0]) not in shown


def test_a_turn_has_its_note_and_its_fault(organiser, game):
    shown = organiser("replay", game, "--as", "bob", "--turn", 2).stdout
    assert (
        "# It noted: let me think\n# Its fault (timeout): no answer in 100ms\n#   Traceback: asleep" in shown
    )
    listed = organiser("replay", game, "--as", "bob").stdout.splitlines()
    assert [line.split()[0] for line in listed if "timeout" in line] == ["2"]


def test_the_output_is_a_test_that_fails_for_a_bot_that_is_wrong_there(organiser, game):
    (organiser.folder / "bob.py").write_text(EAGER)
    (organiser.folder / "wrong.py").write_text(
        EAGER.rpartition("return")[0] + "return turn.default.parse('give:R1')"
    )
    source = organiser("replay", game, "--as", "bob@1", "--turn", 3).stdout
    run_printed(source)
    with pytest.raises(IllegalMove):
        run_printed(source, BOT="wrong.py")


def test_a_file_of_replays_gives_the_same(organiser, game):
    organiser("export", "games.jsonl", "--private")
    arguments = ("replay", game, "--as", "bob", "--turn", 2)
    assert organiser(*arguments, "--from", "games.jsonl").stdout == organiser(*arguments).stdout


def test_the_printed_test_rebuilds_each_kind_of_decision_of_each_variant(capsys):
    seen = set()
    for record, origin in variant_games():
        names = [f"\"{name}\n'''" for name in replay_json(record, origin)["seats"]]
        for number, asked in enumerate(turns_of(record, 0, origin.rules, origin.penalties), 1):
            if (origin.rules, asked.turn.decision) in seen:
                continue
            seen.add((origin.rules, asked.turn.decision))
            show_turn(asked, number, record, "0-0", names)
            show_test(asked.turn, number, "0-0", "random")
            rebuilt = []
            run_printed(
                capsys.readouterr().out, ask=lambda _, turn, to=rebuilt: to.append(turn) or turn.default
            )
            for fact in ("hand", "top", "color", "counts", "legal", "owed", "events", "history", "rules"):
                assert getattr(rebuilt[0], fact) == getattr(asked.turn, fact)
    assert len({decision for _, decision in seen}) >= 7


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--turn", 1], "Name that bot with --as"),
        (["--as", "cy"], "Give --as one of: ann, bob"),
        (["--as", "ann", "--turn", 0], "has turns 1 to"),
        (["--as", "ann", "--turn", 9999], "has turns 1 to"),
        (["--as", "ann", "--json"], "--as cannot be used with --json"),
    ],
)
def test_a_mistake_is_explained(organiser, game, arguments, message):
    assert message in organiser("replay", game, *arguments, code=2).stderr

"""Paired deals with real bots, in plain processes."""

import json
import shlex
from collections import Counter
from dataclasses import replace

import pytest

from arena.execution.worker.worker import deals
from arena.matches.compare.design import Design
from arena.matches.spec import match_spec

QUICK = ("--sandbox", "process", "--seed", "1", "--workers", "1", "--limits", "{time_bank: 60s}", "--json")
BOT = """
from arena_sdk import Bot

seen = set()


class Dice(Bot):
    throws = 0.0
    wilds_first = False

    def on_start(self, start):
        self.luck = self.rng.random()

    def play(self, turn):
        if self.luck < self.throws:
            return turn.default
        wilds = [move for move in turn.plays if move.card.is_wild and self.wilds_first]
        return self.rng.choice(wilds or turn.plays or turn.legal)

    def on_end(self, result):
        # The bots of these tests play alike, so a deal that comes again has the same public events.
        game = tuple((each.seat, each.card) for each in result.history if each.kind == "play")
        if game in seen:
            type(self).play = None  # so that every later turn is a crash
        seen.add(game)
"""


@pytest.fixture(autouse=True)
def dice(tmp_path):
    (tmp_path / "dice.py").write_text(BOT)


def design_of(kind, bots, old, seats):
    spec = match_spec(
        bots, None, rules=None, limits=None, seed="1", sandbox="process", seats=seats, notify=print
    )
    return Design.of(kind, spec, old)


@pytest.mark.parametrize("seats", [2, 3, 10])
def test_new_has_each_seat_once_and_the_cards_and_seeds_stay_with_the_seats(seats):
    design = design_of("swapped", ["random"] * seats, tuple(range(1, seats)), seats)
    blocks = [replace(block, numbers=range(30)) for block in templates(design)]
    for games in zip(*(deals(block, until=float("inf")) for block in blocks), strict=True):
        assert sorted(game.seating.index(0) for game in games) == list(range(seats))
        assert len({(game.key, game.seeds) for game in games}) == 1


def test_other_bots_keep_their_seats_and_a_look_finds_all_seats_used_equally():
    design = design_of("swapped", ["random"] * 4, (1,), 4)
    seatings = [[block.seating(n) for block in templates(design)] for n in range(design.rounds_between_looks)]

    assert all(one.index(2) == other.index(2) and one.index(0) == other.index(1) for one, other in seatings)
    assert len(set(Counter(one.index(0) for one, _ in seatings).values())) == 1


def templates(design):
    return [table.spec.template for table in design.tables]


@pytest.mark.parametrize(
    "options",
    [
        ("--margin", "5"),
        pytest.param(("--margin", "5", "--seats", "3"), marks=pytest.mark.slow),
        pytest.param(("--margin", "5", "--against", "dice.py"), marks=pytest.mark.slow),
        pytest.param(("--margin", "5", "--field", "dice.py", "dice.py"), marks=pytest.mark.slow),
    ],
)
def test_a_random_bot_never_differs_from_itself_and_no_sandbox_sees_a_deal_twice(arena, options):
    result = json.loads(arena("compare", "dice.py", "dice.py", *options, *QUICK).stdout)

    assert (result["verdict"], result["edge"], result["differing_deals"]) == ("equal", 0, 0)
    assert not any(count for row in result["standings"] for count in row["faults"].values())


@pytest.mark.parametrize(
    "options",
    [(), *(pytest.param(each, marks=pytest.mark.slow) for each in (("--seats", "3"), ("--field", "random")))],
)
def test_the_first_differences_are_shown_and_their_commands_open_them(arena, tmp_path, options):
    (tmp_path / "dice.py").write_text(BOT.partition("    def on_end")[0])
    command = ("compare", "new=dice.py", "old=dice.py", "--set", "wilds_first=true", "--max-games", "24")
    first, *others = json.loads(arena(*command, *options, *QUICK).stdout)["differences"]
    shown = arena(*shlex.split(first["command"])[1:]).stdout

    assert len(others) == 2
    assert all(each["new"].startswith("W") and each["new"] != each["old"] for each in (first, *others))
    assert first["game"] in shown
    assert first["hand"] in shown
    assert first["new"] in shown


@pytest.mark.slow
def test_a_bot_that_throws_one_game_in_25_is_weaker(arena):
    result = json.loads(arena("compare", "dice.py", "dice.py", "--set", "throws=0.04", *QUICK).stdout)

    assert result["verdict"] == "weaker"
    assert result["edge_low"] < -2 < result["edge_high"]

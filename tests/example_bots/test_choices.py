"""The written example bots make sensible choices at every kind of decision."""

from itertools import islice
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena_sdk import Rules, Turn
from arena_sdk.testing import ask, load_bot, play_games, turn_at
from tests.engine.random_rules import rules_and_seats
from tests.sdk.turns import random_turns

PARTY, GIFTS = Rules.preset("party"), Rules.preset("sinhala")
BATMAN, BARBIE, SPIDER_MAN = map(Rules.preset, ("batman", "barbie", "spider-man"))
MISSED = "1 play R7; 1 missed_uno"

SENSIBLE = {
    "wins with a run of skips": (turn_at("RS GS G1", top="R7", others=[1]), "RS"),
    "names the colour of its last card": (turn_at("W4 B1", top="R7"), "W4:B"),
    "keeps a wild card": (turn_at("R1 G2 G5 B3 W", top="R7"), "R1"),
    "names its longest colour": (turn_at("G1 G2 G5 G8 B3", top="W"), "color:G"),
    "stacks": (turn_at("GD B1 B2", top="RD", decision="answer", rules=PARTY), "GD"),
    "jumps in": (turn_at("R5 R1 B2", top="R5", decision="jump_in", rules=PARTY), "R5"),
    "swaps for the smallest hand": (
        turn_at("G1 G2 B3 B4 Y5", top="R7", others=[9, 1, 6], decision="swap", rules=PARTY),
        "target:2",
    ),
    "keeps a smaller hand": (turn_at("G1", top="WF:G", others=[6, 8], decision="swap", rules=BARBIE), "pass"),
    "makes the leader draw": (
        turn_at("G1 B2 Y3", top="WJ:G", others=[8, 1], decision="order", rules=BATMAN),
        "target:2",
    ),
    "gives no wild card away": (
        turn_at("W B1", top="R7", others=[1], decision="gift", rules=GIFTS, history=MISSED),
        "give:B1",
    ),
    "does not trade a good hand away": (turn_at("R7 R9", top="R5", others=[8, 9], rules=PARTY), "R9"),
    "trades a bad hand away": (turn_at("R7 R1 G2 G3 B4 Y6 Y8", top="R5", others=[2, 9], rules=PARTY), "R7"),
}


@pytest.fixture
def no_clock(monkeypatch):
    monkeypatch.setattr(Turn, "time_left", inf)


@pytest.mark.usefixtures("no_clock")
@pytest.mark.parametrize("case", SENSIBLE)
@pytest.mark.parametrize("bot", ["tactician", "strategist", "searcher"])
def test_a_sensible_choice(bot, case):
    turn, move = SENSIBLE[case]
    assert str(ask(bot, turn)) == move


@pytest.mark.parametrize("bot", ["tactician", "strategist"])
def test_it_peeks_at_the_leader(bot):
    assert ask(bot, turn_at("G1", top="WP:G", others=[8, 2], decision="peek", rules=SPIDER_MAN)).target == 2


@settings(max_examples=25)
@given(rules_and_seats(), st.integers(0, 2**32))
def test_every_answer_is_legal_under_any_rules(setting, seed):
    hasty = type("Hasty", (load_bot("searcher"),), {"playouts": 12})
    bots = [load_bot("tactician")(), load_bot("strategist")(), hasty()]
    for turn, _ in islice(random_turns(*setting, seed, 0.02), 40):
        assert all(bot.play(turn) in turn.legal for bot in bots)


@pytest.mark.parametrize(
    ("bot", "opponent", "games", "least"),
    [("tactician", "random", 600, 0.68), ("strategist", "random", 400, 0.72)],
)
@pytest.mark.slow
def test_it_is_far_stronger_than_chance(bot, opponent, games, least):
    assert play_games([bot, opponent], games)[0].rate > least


@pytest.mark.parametrize(
    ("tip", "turn", "with_it", "without"),
    [
        ("attack_a_player_on_uno", turn_at("RD R1 G2 G3 B5", top="R7", others=[1, 5]), "RD", "R1"),
        ("save_special_cards", turn_at("RS GS R1 B2", top="R7"), "R1", "RS"),
        ("do_not_hoard_a_color", turn_at("RS R1 GS G3 G4 G5", top="BS"), "GS", "RS"),
        ("do_not_hoard_a_number", turn_at("R1 G1 B1 R2 G2", top="R7"), "R1", "R2"),
        (
            "remember_the_discards",
            turn_at("R1 G7", top="R7", history="flip G1; 1 draw ?; 0 play R1; 1 play R7"),
            "G7",
            "R1",
        ),
        ("keep_a_wild_card_for_last", turn_at("W G1 B2 Y3", top="R7"), "draw", "W:Y"),
    ],
)
def test_each_tip_decides_a_move_until_it_is_switched_off(tip, turn, with_it, without):
    strategist = load_bot("strategist")
    others = tuple(each for each in strategist.tips if each.__name__ != tip)
    assert str(ask(strategist, turn)) == with_it
    assert str(ask(type("Without", (strategist,), {"tips": others}), turn)) == without


@pytest.mark.parametrize(("before", "move"), [("", "challenge"), ("1 draw ?; 0 play R2;", "accept")])
def test_strategist_believes_a_seat_that_has_lacked_the_colour(before, move):
    turn = turn_at("G1 G2", top="W4:B", decision="answer", history=f"flip R1; {before} 1 play W4:B")
    assert str(ask("strategist", turn)) == move


@pytest.mark.parametrize("ticks", [100, 10, 0])
def test_searcher_stops_with_half_of_its_time_left(ticks, monkeypatch):
    """The clock is a fake that loses a millisecond in each playout."""
    spent, searcher = [], load_bot("searcher")
    monkeypatch.setattr(Turn, "time_left", property(lambda _: (ticks - len(spent)) / 1000))
    monkeypatch.setattr(searcher, "playout", lambda *_: spent.append(1) or 0.0)
    ask(searcher, turn_at("R1 R2 R3 W", top="R7"))
    assert len(spent) == ticks // 2

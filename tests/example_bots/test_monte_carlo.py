"""The example that searches on the simulator."""

import json
from itertools import islice
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena_sdk import Turn
from arena_sdk.testing import ask, load_bot, play_games, turn_at
from tests.engine.random_rules import rules_and_seats
from tests.example_bots.test_choices import SENSIBLE
from tests.sdk.turns import random_turns


@pytest.fixture(scope="module")
def bot():
    loaded = load_bot("monte_carlo")
    loaded.on_load()
    return loaded


@pytest.fixture(autouse=True)
def no_clock(monkeypatch):
    monkeypatch.setattr(Turn, "time_left", inf)


def changed(bot, **attributes):
    return type("Changed", (bot,), attributes)


@pytest.mark.parametrize("case", SENSIBLE)
def test_a_sensible_choice(bot, case):
    turn, move = SENSIBLE[case]
    assert str(ask(bot, turn)) == move


@pytest.mark.parametrize("color", ["R", "G"])
def test_its_playouts_alone_find_the_colour_that_the_other_seat_has_lacked(bot, color):
    history = f"flip {color}2; 1 draw ?; 0 play B2; 1 play B7"
    turn = turn_at("R7 R3 G7 G3", top="B7", others=[2], history=history)
    assert str(ask(changed(bot, prior=0), turn)) == f"{color}7"


@pytest.mark.parametrize(("before", "move"), [("", "challenge"), ("1 draw ?; 0 play R2;", "accept")])
def test_it_believes_a_wild_draw_four_from_a_seat_that_has_lacked_the_colour(bot, before, move):
    turn = turn_at("G1 G2", top="W4:B", decision="answer", history=f"flip R1; {before} 1 play W4:B")
    assert str(ask(bot, turn)) == move


@settings(max_examples=25)
@given(setting=rules_and_seats(), seed=st.integers(0, 2**32))
def test_every_answer_is_legal_under_any_rules(bot, setting, seed):
    hasty = changed(bot, sample_count=8)()
    for turn, _ in islice(random_turns(*setting, seed, 0.02), 30):
        assert hasty.play(turn) in turn.legal


@pytest.mark.parametrize(("ticks", "calls"), [(100, 8 + 4 + 2), (20, 8 + 4), (10, 8), (0, 0)])
def test_it_begins_no_round_after_half_of_its_time(bot, ticks, calls, monkeypatch):
    """The clock is a fake that loses a millisecond each time that a move is tried."""
    spent = []
    monkeypatch.setattr(Turn, "time_left", property(lambda _: (ticks - len(spent)) / 1000))
    monkeypatch.setitem(bot.play.__globals__, "try_action", lambda *_: spent.append(1) or 0.0)
    turn = turn_at("R1 R2 R3 R4 R5 W", top="R7")
    assert bot().play(turn) in turn.legal
    assert len(spent) == calls


def test_a_seeded_game_repeats_beside_itself_and_another_bot(bot):
    moves = []

    class Noted(bot):
        sample_count = 20

        def play(self, turn):
            moves.append(super().play(turn))
            return moves[-1]

    for _ in range(2):
        play_games([Noted, Noted, "tactician"], games=2, seed=1)
    assert moves[: len(moves) // 2] == moves[len(moves) // 2 :] != []


@pytest.mark.slow
def test_the_search_beats_its_own_playout_policy(bot):
    assert (
        play_games([changed(bot, sample_count=200), changed(bot, sample_count=0)], games=600, seed=1)[0].rate
        > 0.54
    )


@pytest.mark.slow
@pytest.mark.docker
def test_it_starts_and_plays_in_a_container_within_the_default_limits(arena):
    played = arena("match", "monte_carlo", "tactician", "--games", "20", "--sandbox", "docker", "--json")
    rows = json.loads(played.stdout)["standings"]
    assert [(row["games"], sum(row["faults"].values())) for row in rows] == [(20, 0)] * 2

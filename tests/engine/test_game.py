"""`Game` as its users meet it."""

import copy
import pickle
from collections import Counter
from random import Random
from statistics import mean

import pytest

from arena_sdk import Game, IllegalMove, Move, NotationError, Rules
from arena_sdk.engine.shuffle import shuffled
from tests.engine.positions import at, extra, play, play_round


def snapshot(game):
    return game.hands, game.draw_pile, game.discards, game.top, game.to_move, game.legal_moves(), game.history


@pytest.mark.parametrize(
    ("hands", "options", "moves", "reason"),
    [
        ("R1 G1 | B1", {}, "R2", "seat 0 holds no R2"),
        ("R1 G1 | B1", {}, "G1", "neither the top card, R5, nor the colour red"),
        ("R1 G1 | B1", {}, "challenge", "must play a playable card, or draw"),
        ("R1 G1 | B1", {"draw_when": "no_match"}, "draw", "no_match"),
        ("R1 W4 | B1", {"wild_four": "strict"}, "W4:G", "strict"),
        ("R1 G1 | B1", {"pile": "R7"}, "draw R1", "only the drawn card"),
        ("R1 G1 | B1", {"pile": "R7"}, "draw draw", "only the drawn card"),
        ("R1 G1 | B1", {"pile": "R7", "play_drawn": "must"}, "draw pass", "must"),
        ("W4 G1 | B1", {}, "W4:G! draw", "answer the draw card"),
        ("W4 G1 | GD", {"stacking": "same"}, "W4:G! GD", "stacking: same"),
        ("R1 G1 | B1", {"top": "W"}, "R1", "first name the colour"),
        ("R1 G1 | B1", {"missed_uno": "gifts"}, "R1 pass", "must give a card"),
        ("R1 G1 | R1 R2", {"jump_in": True}, "R1! R2", "identical to the top card"),
        ("R7 G1 | B1", {"seven_zero": True}, "R7! target:0", "to swap hands with"),
        ("WX G1 | B1", extra("order_draw 1"), "WX:G! target:2", "to draw a card"),
        ("WX G1 | B1", extra("peek"), "WX:G! pass", "to see its hand"),
        ("R1 | B1", {}, "R1 draw", "the game is over"),
    ],
)
def test_an_illegal_move_names_its_rule_and_leaves_the_game_as_it_was(hands, options, moves, reason):
    *before, last = moves.split()
    game = play(at(hands, **options), " ".join(before))
    position = snapshot(game)
    with pytest.raises(IllegalMove, match=reason):
        game.play(Move.parse(last))
    assert snapshot(game) == position


@pytest.mark.parametrize(
    ("hands", "top", "error", "reason"),
    [
        (["R1"], "R5", ValueError, "2 to 10 hands"),
        ("R1 R2", "R5", ValueError, "a list"),
        (["R1", ""], "R5", ValueError, "seat 1 has no cards"),
        (["R1", "WJ"], "R5", ValueError, "no card WJ"),
        (["R1", "R2 " * 300], "R5", ValueError, "at most 255"),
        (["R1", "X2"], "R5", NotationError, "'X2' is not a card"),
        (["R1", "R2"], "R5:G", NotationError, "R5:G"),
    ],
)
def test_an_impossible_position_is_refused(hands, top, error, reason):
    with pytest.raises(error, match=reason):
        Game.at(Rules(), hands, top)


def test_a_seed_repeats_a_deal_and_no_seed_does_not():
    first, again, other = (snapshot(Game.new(Rules(), 4, seed)) for seed in (7, 7, 8))
    assert first == again != other
    assert Game.new(Rules()).draw_pile != Game.new(Rules()).draw_pile


@pytest.mark.parametrize(
    "clone", [Game.copy, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_goes_its_own_way_with_the_same_future(clone):
    game = Game.new(Rules.preset("batman", target=500), 3, seed=1)
    position = snapshot(game)
    played = play_round(clone(game))
    assert snapshot(game) == position
    assert snapshot(play_round(game)) == snapshot(played)


def test_every_order_of_a_shuffle_is_as_likely():
    orders = Counter(shuffled(b"\1\2\3\4", b"key", serial) for serial in range(12_000))
    assert len(orders) == 24
    assert sum((seen - 500) ** 2 / 500 for seen in orders.values()) < 49.7  # chi-squared, p = 0.001


@pytest.mark.parametrize(("seats", "games", "turns"), [(2, 1500, 49.6), (4, 700, 54), (10, 300, 91)])
def test_eager_rounds_last_as_long_as_in_a_separate_model(seats, games, turns):
    rng = Random(0)

    def length(game):
        turns = 0
        while not game.over:
            turns += game.decision == "turn"
            legal = game.legal_moves()
            plays = [move for move in legal if move.card] or [legal[0 if game.color is None else -1]]
            game.play(rng.choice(plays).with_uno())
        return turns

    assert mean(length(Game.new(Rules(), seats, seed)) for seed in range(games)) == pytest.approx(
        turns, rel=0.07
    )


def test_a_name_in_place_of_a_value_is_told_what_to_write():
    with pytest.raises(TypeError, match=r"Rules\.preset"):
        Game.new("official")
    with pytest.raises(TypeError, match=r"Move\.parse"):
        Game.new(Rules()).play("draw")

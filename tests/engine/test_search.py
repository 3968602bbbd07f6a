"""What a search needs of `Game`: any position, and a key for it."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena_sdk import Game, Move, Rules
from tests.engine.random_rules import any_move, rules_and_seats


def after(moves, hands=("R1 R2 R3 G9 G8", "R4 R5 R6 B9 B8"), top="R0", pile="Y7 Y8", **rules):
    game = Game.at(Rules(**rules), hands, top, pile)
    for move in moves.split():
        game.play(Move.parse(move))
    return game


def test_any_seat_can_be_to_move_in_either_direction():
    game = Game.at(Rules(), ["R1 R2", "R3 R4 R5", "R6 R7"], "R0", to_move=1, direction=-1)
    assert (game.to_move, game.direction, str(game.legal_moves())) == (1, -1, "(R3, R4, R5, draw)")
    game.play(Move.parse("R3"))
    assert game.to_move == 0


def test_the_seat_to_move_names_the_colour_of_a_wild_first_card():
    game = Game.at(Rules(), ["R1", "R3"], "W", to_move=1)
    assert (game.to_move, game.decision) == (1, "color")


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"to_move": 2}, "to_move must be a seat from 0 to 1, not 2"),
        ({"to_move": -1}, "to_move must be"),
        ({"to_move": "1"}, "to_move must be a seat from 0 to 1, not '1'"),
        ({"direction": 0}, "direction must be 1 or -1, not 0"),
    ],
)
def test_a_wrong_seat_or_direction_is_refused(given, words):
    with pytest.raises(ValueError, match=words):
        Game.at(Rules(), ["R1", "R3"], "R0", **given)


def test_transposed_moves_give_one_key():
    assert len({after(moves).key() for moves in ("R1 R4 R2 R5 R3", "R2 R5 R1 R4 R3")}) == 1


def test_the_order_of_discards_counts_if_they_are_turned_over():
    assert len({after(moves, refill="turn_over").key() for moves in ("R1 R4 R2 R5", "R2 R4 R1 R5")}) == 2


def test_a_challenge_that_would_end_otherwise_gives_another_key():
    hands = ["WS W4 R1 G1", "G4 G5"]
    extra = [{"name": "Stop", "symbol": "WS", "effects": ["skip"]}]
    bluff, honest = (after(f"WS:{color} W4:G", hands, extra_cards=extra) for color in "RB")
    assert (bluff.hands, bluff.discards, bluff.color) == (honest.hands, honest.discards, honest.color)
    assert bluff.key() != honest.key()


def test_who_played_and_whether_it_was_a_bluff_stop_counting_afterwards():
    hands = ["WS W4 R1 G1", "G4 G5"]
    extra = [{"name": "Stop", "symbol": "WS", "effects": ["skip"]}]
    assert len({after(f"WS:{color} W4:G accept", hands, extra_cards=extra).key() for color in "RB"}) == 1


def test_the_pile_and_the_rules_count():
    assert len({game.key() for game in (after(""), after("", pile="Y8 Y7"), after("", jump_in=True))}) == 3


@settings(max_examples=60)
@given(rules_and_seats(), st.integers(0, 2**32))
def test_games_with_one_key_have_the_same_moves_and_the_same_keys_after_them(setting, seed):
    rules, rng = setting[0], Random(seed)
    cards = [card for card in rules.deck if card.color in ("R", None) and card.number in (None, 0, 7)]
    *hands, pile = [rng.choices(cards, k=4) for _ in range(min(setting[1], 3) + 1)]
    futures = {}
    for _ in range(25):
        game = Game.at(rules, hands, "R1", pile)
        while not game.over and not game._state.shuffles and len(game.history) < 30:
            key, move = game.key(), any_move(game.legal_moves()[:3], rng)
            assert futures.setdefault(key, game.legal_moves()) == game.legal_moves()
            game.play(move)
            assert game._state.shuffles or futures.setdefault((key, move), game.key()) == game.key()

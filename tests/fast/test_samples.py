"""`samples` deals as `turn.sample` does, and believes what draws show as far as it is told to."""

from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment
from scipy.stats import chi2_contingency

from arena_sdk import Card, Game, Move, Rules, RulesError, fast
from arena_sdk.learn import Encoder
from arena_sdk.testing import turn_at
from tests.engine.random_rules import rules_and_seats
from tests.fast.twins import SEEDS, seen_in_engine, seen_in_simulator
from tests.sdk.test_sampling import Notebook
from tests.sdk.turns import random_turns

CHALLENGE = Encoder.action_parts["challenge"].start
RED, BLUE = slice(0, 13), slice(39, 52)
DREW_ON_RED = "flip R1; 1 draw ?"


def as_game(state, turn):
    """The engine's game with the hidden cards of this state."""
    game, seen = turn.sample(Random(0)), seen_in_simulator(state)
    game._state.hands, game._state.pile = list(map(bytes, seen["hands"])), bytes(seen["pile"])
    return game


def fits_the_masks(game, turn):
    """Whether each hand's cards, and the pile's in their order, can lie in the seat's masks."""
    cards, deck = turn._facts.watcher.cards, turn._facts.watcher.deck
    pile = [[mask] for mask, depth in zip(cards.layers, cards.depths, strict=True) for _ in range(depth)]
    parts = zip([*cards.hands, *pile], [*game.hands, *zip(game.draw_pile)], strict=True)
    misfits = [[[not mask & deck.face[card] for card in held] for mask in masks] for masks, held in parts]
    return not any(np.array(part)[linear_sum_assignment(part)].any() for part in misfits if part)


def follow_one_seat(rules, seats, seed, trust, turns):
    notebook = Notebook(rules, seats, seed % seats)
    for turn, truth in islice(random_turns(rules, seats, seed, 0.01), turns):
        if turn.seat != notebook.viewer:
            continue
        for event in turn.events:
            notebook.note(event)
        state = fast.samples(turn, 3, seed=seed, trust=trust)[-1]
        game = as_game(state, turn)
        assert seen_in_simulator(state) == seen_in_engine(game._state)
        assert (game.counts, sorted(game.hands[turn.seat])) == (truth.counts, sorted(turn.hand))
        assert Counter(sum(game.hands, game.draw_pile)) == Counter(sum(truth.hands, truth.draw_pile))
        assert fits_the_masks(game, turn)
        notebook.check(game)
        fast.playout(state)
        assert state["hands"].sum() + state["pile_size"] + state["discards_size"] == 107


@settings(max_examples=40)
@given(rules_and_seats(), SEEDS, st.sampled_from([0, 1]))
def test_a_sample_agrees_with_all_that_the_seat_saw(setting, seed, trust):
    follow_one_seat(replace(setting[0], extra_cards=()), setting[1], seed, trust, 100)


@pytest.mark.parametrize("preset", ["official", "sinhala", "party", "armenian"])
@pytest.mark.parametrize("seats", [2, 3, 5])
@pytest.mark.parametrize("trust", [0, 1])
@pytest.mark.slow
def test_so_it_does_when_the_pile_is_refilled_again_and_again(preset, seats, trust):
    follow_one_seat(Rules.preset(preset, hand_size=96 // seats), seats, 1, trust, 400)


def late_turn(rules, seats, number):
    return next(islice(random_turns(rules, seats, 1), number, None))[0]


def crowded_turn():
    """The few unseen cards are red or blue or neither. One seat has no red, and the other has no blue."""
    unseen = Counter(map(Card.parse, [color + rank for color in "RBG" for rank in "345"]))
    hand = Counter(Rules().deck) - unseen - Counter(map(Card.parse, ["R1", "B1"]))
    history = "flip R1; 1 draw ?; 0 play B1; 2 draw ?"
    rules = Rules(draw_when="no_match", play_drawn="must")
    return turn_at(" ".join(map(str, hand.elements())), top="B1", others=[4, 4], rules=rules, history=history)


TURNS = {
    "at the start": lambda: late_turn(Rules(), 2, 0),
    "when draws prove something": lambda: late_turn(Rules(draw_when="no_match"), 3, 30),
    "after a refill": lambda: late_turn(Rules(draw_when="no_match", hand_size=16), 6, 90),
    "when two hands compete for few cards": crowded_turn,
}


@pytest.mark.parametrize("case", TURNS)
def test_each_face_is_in_each_hand_and_next_in_the_pile_as_often_as_by_the_turns_own_sample(case):
    turn, rng = TURNS[case](), Random(1)
    games = [turn.sample(rng) for _ in range(1500)]
    states = fast.samples(turn, 20_000, seed=1)
    pairs = [(states["pile"][:, states[0]["pile_size"] - 1], [game.draw_pile[0] for game in games])]
    for seat in set(range(len(turn.counts))) - {turn.seat}:
        faces = np.repeat(np.arange(54), states["hands"][:, seat].sum(axis=0))
        pairs.append((faces, [card for game in games for card in game.hands[seat]]))
    for faces, cards in pairs:
        table = np.array(
            [np.bincount(each, minlength=54) for each in (faces, [card.code - 1 for card in cards])]
        )
        assert chi2_contingency(table[:, table.any(axis=0)]).pvalue > 0.001


def test_a_challenge_is_judged_by_the_sampled_hand_and_shows_it():
    turn = turn_at("R5 G2", top="W4:G", others=[3], decision="answer", history="flip B1; 1 play W4:G")
    states = fast.samples(turn, 50, seed=1)
    bluffs = states["hands"][:, 1, BLUE].any(axis=1)
    assert np.array_equal(states["shown"], states["hands"][:, 1])
    for state in states:
        fast.step(state, CHALLENGE)
    assert states["counts"][:, :2].tolist() == [[2, 7] if bluff else [8, 3] for bluff in bluffs]
    assert set(bluffs) == {True, False}


def test_cards_taken_since_a_wild_draw_four_are_no_part_of_the_bluff():
    history = "flip B1; 1 play W4:G; 1 missed_uno; 1 draw ? ? for missed_uno"
    states = fast.samples(
        turn_at("R5", top="W4:G", others=[3], decision="answer", history=history), 50, seed=1
    )
    assert set(states["shown"].sum(axis=1)) == {1}
    assert np.array_equal(states["bluff"], states["shown"][:, BLUE].any(axis=1))


def reds(history, top="R1", others=(8,), trust=1, **rules):
    """By sample and seat, how many red cards."""
    turn = turn_at("G2 G3", top=top, others=others, history=history, rules=Rules(**rules))
    return fast.samples(turn, 4000, seed=1, trust=trust)["hands"][:, :, RED].sum(axis=2)


@pytest.mark.parametrize("trust", [0.5, 0.9, 1])
def test_trust_is_the_share_of_samples_that_believe_a_draw(trust):
    doubting, trusting = ((reds(DREW_ON_RED, trust=each)[:, 1] > 0).mean() for each in (0, trust))
    assert doubting > 0.8
    assert trusting == pytest.approx((1 - trust) * doubting, abs=0.025)


def test_a_draw_rules_out_the_rank_too_but_no_wild_card():
    hands = fast.samples(turn_at("G2", top="R1", others=[8], history=DREW_ON_RED), 500, trust=1, seed=1)[
        "hands"
    ]
    assert np.flatnonzero(~hands[:, 1].any(axis=0)).tolist() == [*range(13), 14, 27, 40]


@pytest.mark.parametrize(
    ("since", "top", "most"),
    [
        ("0 play RD; 1 draw ? ? for card", "RD", 2),
        ("0 play RD; 1 draw ? ? for card; 0 play R4; 1 play R5", "R5", 1),
        ("0 play B1; 1 draw ?", "B1", 1),
        ("0 play B1; 1 draw ?; 1 play B5", "B5", 0),
        ("0 play B1; 1 draw ?; 0 play B4; 1 play G4", "G4", 1),
        ("1 play R5", "R5", 0),
        ("0 play R4; 1 play R5", "R5", 3),
    ],
)
def test_only_the_cards_drawn_since_are_free_until_the_seat_shows_that_it_lied(since, top, most):
    assert reds(f"{DREW_ON_RED}; {since}", top, [3])[:, 1].max() == most


def test_a_drawn_card_that_could_not_be_played_is_free():
    assert reds(DREW_ON_RED, play_drawn="never")[:, 1].max() == 1


def test_a_belief_moves_with_a_swapped_hand():
    held = reds(f"{DREW_ON_RED}; 2 play R7; 2 swap 1", "R7", [3, 3], seven_zero=True)
    assert held[:, 1:3].max(axis=0).tolist() == [3, 0]


def test_what_is_certain_outweighs_a_belief():
    assert set(reds("flip R1; 0 see 1 R8 B2; 1 draw ?", others=[3])[:, 1]) == {1}
    assert reds(DREW_ON_RED, others=[100])[:, 1].min() >= 19


@pytest.mark.parametrize("rules", [Rules(), Rules.preset("party", draw_until_playable=True)])
def test_the_true_hand_of_a_seat_that_plays_when_it_can_is_never_ruled_out(rules):
    narrowed = 0
    for turn, truth in islice(random_turns(rules, 3, 2, choose=lambda legal, _: legal[0].with_uno()), 150):
        possible = fast.samples(turn, 1500, seed=1, trust=1)["hands"].any(axis=0)
        assert all(possible[seat, card.code - 1] for seat, hand in enumerate(truth.hands) for card in hand)
        narrowed += not all(possible[turn.next_seat, card.code - 1] for card in turn.unseen)
    assert narrowed > 10


def test_a_written_position_is_copied_and_sampled_for_any_seat_and_direction():
    game = Game.at(Rules(), ["R1 G2", "R3 B4", "R5"], "R7", "B1 B2", "Y1", to_move=1, direction=-1)
    [copied], sampled = fast.copies(game), fast.samples(game.turn(), 50, seed=1, trust=0.5)
    assert seen_in_simulator(copied) == seen_in_engine(game._state)
    assert len({state["hands"][0].tobytes() for state in sampled}) > 25
    game.play(Move.parse("R3!"))
    for state in (copied, *sampled):
        fast.step(state, 3)
        assert (state["to_move"], state["pile_size"], *state["counts"][:3]) == (0, 2, *game.counts)


def test_a_seed_repeats_the_samples_and_no_seed_does_not():
    turn = turn_at("R5 G2", top="R7")
    first, again, *others = (fast.samples(turn, 3, seed=seed).tobytes() for seed in (1, 1, 2, None, None))
    assert first == again
    assert len({first, *others}) == 4


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"trust": 1.5}, ValueError, "trust must be from 0 to 1"),
        ({"trust": float("nan")}, ValueError, "trust must be from 0 to 1"),
        ({"count": 0}, ValueError, "must be from 1 to"),
        ({"turn": Game.at(Rules(), ["R0 R0", "G1"], "R7").turn()}, ValueError, "more copies of a card"),
        ({"turn": Game.new(Rules())}, TypeError, "For a Game, use copies"),
        ({"turn": turn_at("R5", top="R7", rules=Rules.preset("batman"))}, RulesError, "extra_cards .Joker"),
    ],
)
def test_what_it_refuses(arguments, error, words):
    with pytest.raises(error, match=words):
        fast.samples(**{"turn": turn_at("R5", top="R7"), "count": 1} | arguments)

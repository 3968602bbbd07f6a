"""`game.turn()` shows the seat to move what the referee would, wherever the game began."""

import copy
import pickle
from collections import Counter
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena_sdk import Card, Game, Move, Rules
from arena_sdk.learn import Encoder
from arena_sdk.testing import ask, load_bot, turn_at
from tests.engine.random_rules import any_move, rules_and_seats
from tests.sdk.turns import random_turns

ENCODER = Encoder(version=2)
SEEDS = st.integers(0, 2**32)


def all_shown(turn):
    sample = turn.sample(Random(0), trust=0.5)
    facts = turn.known, turn.unseen, turn.lacks, turn.discards, turn.scores
    return tuple(turn._view), turn.history, facts, ENCODER.observation(turn), sample.hands, sample.draw_pile


def check_turn(game, rng):
    """All that the turn says is true of the game."""
    turn = game.turn()
    assert (turn.seat, turn.hand, turn.legal) == (game.to_move, game.hands[turn.seat], game.legal_moves())
    assert (turn.counts, turn.discards, turn.scores) == (game.counts, game.discards, game.scores)
    assert all(Counter(known) <= Counter(hand) for known, hand in zip(turn.known, game.hands, strict=True))
    assert sorted(turn.known[turn.seat]) == sorted(turn.hand)
    assert Counter(sum(game.hands, game.draw_pile)) <= Counter(sum(turn.known, turn.unseen))
    assert not any(event.cards for event in turn.events if turn.seat not in (event.seat, event.target))
    assert sum(ENCODER.observation(turn)[ENCODER.parts["discards"]]) == len(game.discards)
    sample = turn.sample(rng, trust=0.5)
    assert (sample.counts, len(sample.draw_pile)) == (game.counts, len(game.draw_pile))
    assert (sample.legal_moves(), sample.direction) == (turn.legal, game.direction)
    return sample


def play_on(game, rng, moves=30):
    """It goes on now and then in a copy, or in a sample."""
    for _ in range(moves):
        if game.over:
            return
        sample = check_turn(game, rng)
        game = rng.choices([game, game.copy(), sample], [8, 1, 1])[0]
        game.play(any_move(game.legal_moves(), rng))


@settings(max_examples=25)
@given(rules_and_seats(), SEEDS)
def test_a_new_game_gives_the_referees_turns(setting, seed):
    for turn, game in islice(random_turns(*setting, seed), 40):
        assert all_shown(game.turn()) == all_shown(turn)


@settings(max_examples=40)
@given(rules_and_seats(), SEEDS, st.integers(1, 80))
def test_a_sample_gives_the_turn_that_it_came_from_and_then_true_turns_to_every_seat(setting, seed, turns):
    rng, taken = Random(seed), list(islice(random_turns(*setting, seed, 0.02), turns))
    for turn, _ in taken[-1:]:
        sample = turn.sample(rng, trust=seed % 2)
        assert all_shown(sample.turn()) == all_shown(turn)
        play_on(sample, rng)


@settings(max_examples=40)
@given(rules_and_seats(), SEEDS)
def test_any_written_position_gives_true_turns(setting, seed):
    (rules, seats), rng = setting, Random(seed)
    *hands, pile, discards = [
        rng.choices(rules.deck, k=rng.randint(at < seats, 6)) for at in range(seats + 2)
    ]
    top = rng.choice(["R5", "GD", "W4:B", "W"])
    game = Game.at(rules, hands, top, pile, discards, to_move=seed % seats, direction=rng.choice([1, -1]))
    play_on(game, rng)


def test_a_written_position_hides_the_other_cards():
    first, second = (
        Game.at(Rules(), [hidden, "R5 W"], "R7", discards="B7 W", to_move=1).turn()
        for hidden in ("G1 G2", "W4 Y9")
    )
    assert all_shown(first) == all_shown(second)
    assert (first.known[0], len(first.unseen)) == ((), 108 - 5)


def test_in_a_sample_another_seat_learns_nothing_from_the_seat_that_took_it():
    shown = []
    for hand, seen in (("R5 G2 G3", "B1"), ("R5 W4 Y8", "W")):
        history = f"flip R1; 0 peek 2; 0 see 2 {seen}; 0 draw {hand.split()[1]}; 0 pass"
        game = turn_at(hand, top="R1", others=[2, 1], history=history).sample(Random(0))
        game._state.hands[1] = bytes(Card.parse(card).code for card in ("R8", "B9"))
        game._past = game._past._replace(hands=tuple(game._state.hands))
        game.play(Move.parse("R5"))
        shown.append(all_shown(game.turn()))
    assert shown[0] == shown[1]


def test_in_a_sample_another_seat_remembers_what_everyone_saw():
    turn = turn_at("G1 G2 G3", top="G7", others=[3], history="flip R7; 0 draw G3; 1 play G7")
    game = turn.sample(Random(0))
    game.play(Move.parse("G1"))
    assert (game.turn().seat, game.turn().lacks[0], str(game.turn().discards)) == (1, ("R",), "(R7, G7)")


def test_events_are_those_since_the_seats_last_turn_and_copies_keep_apart():
    game = Game.at(Rules(), ["RS RR R3 R4", "G1"], "R7")
    first = game.turn()
    assert game.turn().events == first.events == first.history
    twin = game.copy()
    game.play(Move.parse("RS"))
    twin.play(Move.parse("RR"))
    for turn, kinds in ((game.turn(), "play skip"), (twin.turn(), "play reverse skip")):
        assert [event.kind for event in turn.events] == kinds.split()
        assert turn.history == first.history + turn.events
    assert first.discards == ()


def test_a_game_with_turns_can_be_pickled_and_deep_copied():
    game = turn_at("R5 G2", top="R7").sample(Random(0))
    shown = all_shown(game.turn())
    assert (
        all_shown(pickle.loads(pickle.dumps(game)).turn()) == all_shown(copy.deepcopy(game).turn()) == shown
    )


@pytest.mark.parametrize("name", ["tactician", "strategist", "champion"])
def test_a_bot_can_drive_a_playout(name):
    bot = load_bot(name)()
    sample = turn_at("R5 G2 W", top="R7", others=[3, 4]).sample(Random(1))
    for game in (sample, Game.at(Rules(), ["R5 W4", "G1 W G7"], "W", "B1 B2 B3", to_move=1)):
        while not game.over:
            move = bot.play(game.turn())
            assert ask(name, game.turn()) == move
            game.play(move.with_uno())
        with pytest.raises(ValueError, match="the game is over"):
            game.turn()

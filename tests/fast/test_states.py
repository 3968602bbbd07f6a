"""Deals, copies and playouts, and what they refuse."""

import numba
import numpy as np
import pytest
from scipy.stats import chisquare

from arena_sdk import Game, Rules, RulesError, fast
from tests.engine.positions import at, play


def test_these_tests_check_bounds():
    assert numba.config.BOUNDSCHECK


def test_a_seed_repeats_the_games_and_no_seed_does_not():
    first, again, other, unseeded = (fast.deals(3, seed=seed).tobytes() for seed in (1, 1, "two", None))
    assert first == again
    assert len({first, other, unseeded, fast.deals(3).tobytes()}) == 4


def test_every_card_is_as_likely_in_every_place_of_the_deal():
    states, copies = fast.deals(20_000, seed=1), np.bincount(list(Rules().deck_codes))[1:]
    for cards in (states["pile"][:, 107], states["pile"][:, 100], states["pile"][:, 0]):
        assert chisquare(np.bincount(cards, minlength=54), copies * 20_000 / 108).pvalue > 0.001


def test_a_cut_makes_each_seat_the_dealer_as_often():
    dealers = fast.deals(3000, Rules(dealer="cut"), 3, seed=1)["log"][:, 0] >> 8
    assert chisquare(np.bincount(dealers, minlength=3)).pvalue > 0.001


def test_a_copy_plays_out_the_same_and_leaves_its_source_alone():
    source, target = fast.deals(2, seats=4, seed=1)
    before = source.tobytes()
    fast.copy(source, target)
    winner = fast.playout(target)
    assert source.tobytes() == before
    assert fast.playout(source) == winner
    assert source["turns"] == target["turns"] > 0


def test_playouts_count_wins_by_seat_and_leave_the_game_alone():
    game = at("G1 G2 | R1", pile="B7 B8")
    assert fast.playouts(game, 200_001, seed=1).tolist() == [0, 200_001]
    assert game.counts == (2, 1)
    assert fast.playouts(play(at("R1 | G1"), "R1"), 5).tolist() == [5, 0]
    assert fast.playouts(at("G1 | B1", pile=""), 5).tolist() == [0, 0]


def test_an_authors_compiled_search_can_call_the_functions():
    @numba.njit
    def winning_action(root, child):
        for action in fast.legal(root):
            fast.copy(root, child)
            fast.step(child, action)
            if child.to_move == root.to_move and child.counts[0] == 1:
                return action
        return -1

    assert winning_action(*fast.copies(at("R1 RS | G1 G2"), 2)) == 10


@pytest.mark.parametrize("action", [-(2**63), -64, -1, 0, 60, 77, 150, 151, 191, 192, 2**30 + 1, 2**63 - 1])
def test_an_action_that_is_not_legal_is_an_error_and_changes_nothing(action):
    [state] = fast.copies(at("R1 G2 | G1"))
    before = state.tobytes()
    with pytest.raises(ValueError, match="not legal"):
        fast.step(state, action)
    assert state.tobytes() == before


def test_a_finished_game_has_no_action():
    [state] = fast.deals(1)
    fast.playout(state)
    assert fast.legal(state).tolist() == []
    with pytest.raises(ValueError, match="not legal"):
        fast.step(state, 76)
    with pytest.raises(ValueError, match="over"):
        fast.random_action(state)


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: fast.deals(1, "batman"), RulesError, "extra_cards .Joker"),
        (lambda: fast.Batch(1, "armenian"), RulesError, "target"),
        (lambda: fast.playouts(Game.new(Rules(target=500)), 1), RulesError, "target"),
        (lambda: fast.deals(1, seats=11), RulesError, "2 to 10 seats"),
        (lambda: fast.deals(1, "oficial"), RulesError, 'Did you mean "official"'),
        (lambda: fast.deals(0), ValueError, "from 1 to 1,048,576"),
        (lambda: fast.deals(1.5), TypeError, "integer"),
        (lambda: fast.Batch(10**9), ValueError, "from 1 to 65,536"),
        (lambda: fast.Batch(1, version=3), ValueError, "version 3"),
        (lambda: fast.playouts(at("R1 | G1"), -1), ValueError, "playouts must be from 1"),
        (lambda: fast.playouts("R1", 1), TypeError, "starts from a Game"),
        (lambda: fast.copies(at("R1 | G1", pile="B1 " * 125)), ValueError, "at most 127 cards"),
        (lambda: fast.below(fast.deals(1)[0], 0), ValueError, "limit"),
        (lambda: fast.deal(fast.copies(at("R1 | G1 | B1", hand_size=50))[0]), ValueError, "cannot deal"),
    ],
)
def test_what_it_cannot_do_is_refused_by_name(make, error, words):
    with pytest.raises(error, match=words):
        make()


def test_the_largest_position_fits():
    game = at("R0 G1 | " + "W4 " * 100, pile="B1 " * 24, seven_zero=True, missed_uno="draw 20")
    [state] = fast.copies(game)
    state["calls_uno"] = False
    fast.step(state, 0)
    assert state["counts"][:2].tolist() == [100, 21]

import math
import random
from itertools import combinations

import choix
import numpy as np
import pytest

from arena.stats.model import PRIOR_PRECISION
from arena.stats.ratings import ELO, fit, places_count
from arena.stats.tally import Tally
from arena_sdk.engine import Rules
from benchmarks._simulated import simulate
from benchmarks.coverage import coverage


def duel(wins, losses, ties=0):
    return Tally.of_places([[1, 2], [2, 1], [1, 1]], times=[wins, losses, ties])


def field(sizes, games):
    rng = np.random.default_rng(1)
    truth = np.array([-90, -20, 0, 30, 80])
    lineups = [lineup for seats in sizes for lineup in combinations(range(5), seats)]
    return [(lineup, simulate(rng, truth[list(lineup)], games)) for lineup in lineups]


def test_a_74_percent_winner_is_182_elo_ahead():
    ratings = fit([("ab", duel(1480, 520))])
    rating = ratings.get("a")

    assert (rating.value, rating.low, rating.high) == pytest.approx((90.9, 82.2, 99.5), abs=0.1)
    assert ratings.gap("a", "b").value == pytest.approx(400 * math.log10(74 / 26), abs=0.1)


def test_two_seats_agree_with_choix():
    matches = field([2], 50)
    pairs = [
        pair[::way] for pair, t in matches for way, n in zip((1, -1), t.wins, strict=True) for _ in range(n)
    ]
    expected = choix.opt_pairwise(5, pairs, alpha=PRIOR_PRECISION / 2, tol=1e-9)
    assert fit(matches, luck=False).values == pytest.approx(ELO * expected, abs=0.01)


def test_a_mix_of_table_sizes_agrees_with_choix():
    matches = field([2, 3, 5], 30)
    games = [
        (bot, [other for other in lineup if other != bot])
        for lineup, tally in matches
        for bot, wins in zip(lineup, tally.wins, strict=True)
        for _ in range(wins)
    ]
    expected = choix.opt_top1(5, games, alpha=PRIOR_PRECISION / 2, tol=1e-9)
    assert fit(matches, luck=False).values == pytest.approx(ELO * expected, abs=0.01)


def test_places_agree_with_choix_on_the_pairs_of_each_table():
    matches = field([4], 40)
    pairs = [
        (lineup[a], lineup[b])
        for lineup, t in matches
        for (a, b), n in np.ndenumerate(t.ahead)
        for _ in range(n)
    ]
    expected = choix.opt_pairwise(5, pairs, alpha=PRIOR_PRECISION / 2 / 0.6, tol=1e-9)
    assert fit(matches, places=True, luck=False).values == pytest.approx(ELO * expected, abs=0.01)


def test_the_order_of_the_matches_changes_not_a_bit():
    matches = field([2, 4], 30) + field([2], 7)
    first = fit(matches)
    random.Random(0).shuffle(matches)
    second = fit(matches)
    assert first.values.tolist() == second.values.tolist()
    assert first.covariance.tolist() == second.covariance.tolist()


@pytest.mark.parametrize("luck", [False, True])
@pytest.mark.parametrize(("seats", "places"), [(2, False), (4, False), (4, True)])
@pytest.mark.slow
def test_intervals_cover_the_truth(seats, places, luck):
    assert 0.92 < coverage(100, seats, 60, places=places, luck=luck).covered < 0.98


def test_taking_luck_out_narrows_the_intervals():
    matches = field([2], 500)
    assert (fit(matches).covariance.diagonal() < fit(matches, luck=False).covariance.diagonal() / 1.4).all()


@pytest.mark.parametrize("wins", [1000, 1980])
def test_luck_that_says_nothing_does_no_harm(wins):
    noise = np.random.default_rng(0).integers(-5000, 5000, size=(2000, 1)) * [1, -1]
    match = ("ac", Tally.of_places([[1, 2]] * wins + [[2, 1]] * (2000 - wins), noise))
    matches = [match, ("ab", simulate(np.random.default_rng(1), [0, 0], 20_000))]
    adjusted, plain = (fit(matches, luck=luck).gap("a", "c") for luck in (True, False))
    assert adjusted.high - adjusted.low < 1.02 * (plain.high - plain.low)


def test_no_games_rate_nobody():
    assert fit([]).get("a") is None
    assert fit([("ab", Tally.empty(2))], anchor="a").gap("a", "b") is None


@pytest.mark.parametrize("places", [False, True])
@pytest.mark.parametrize("seats", [2, 10])
@pytest.mark.parametrize("games", [1, 1000, 10**8])
def test_all_wins_and_all_losses_stay_finite(games, seats, places):
    tally = Tally.of_places([range(1, seats + 1)], [[900, -900] + [0] * (seats - 2)], times=games)
    ratings = fit([(range(seats), tally)], places=places)

    assert np.isfinite(ratings.covariance).all()
    assert ratings.get(seats - 1).value < 0 < ratings.get(0).value < math.inf
    assert ratings.apart(0, seats - 1) == (games > 1)


def test_a_short_streak_tells_no_bots_apart():
    assert not fit([("ab", duel(4, 0))]).apart("a", "b")


def test_a_tie_is_half_a_win_each():
    assert fit([("ab", duel(50, 10, ties=40))]).values == pytest.approx(fit([("ab", duel(70, 30))]).values)


def test_places_below_first_count_only_when_asked():
    match = ("abc", Tally.of_places([[1, 2, 3]], times=100))
    assert fit([match]).gap("b", "c").value == pytest.approx(0, abs=1e-6)
    assert fit([match], places=True).apart("b", "c")


@pytest.mark.parametrize(("preset", "counted"), [("official", False), ("sinhala", True), ("armenian", True)])
def test_places_count_where_they_are_played_for(preset, counted):
    assert places_count(Rules.preset(preset)) == counted


def test_an_anchor_is_zero_and_changes_no_gap():
    matches = field([2], 100)
    free, anchored = fit(matches), fit(matches, anchor=2)

    assert vars(anchored.get(2)) == {"value": 0, "low": 0, "high": 0}
    assert vars(anchored.get(4)) == pytest.approx(vars(free.gap(4, 2)))


def test_bots_that_no_games_connect_are_not_compared():
    ratings = fit([("ab", duel(900, 100)), ("cd", duel(500, 500)), ("eb", duel(5, 5))], anchor="a")

    assert not ratings.connected
    assert ratings.gap("b", "c") is None
    assert not ratings.apart("b", "c")
    assert ratings.apart("a", "e")
    assert ratings.get("c") is None


def test_a_bot_may_fill_several_seats():
    tally = Tally.of_places([[1, 2, 2], [2, 1, 2], [2, 2, 1]], times=[5000, 2500, 2500])
    assert fit([("abb", tally)]).gap("a", "b").value == pytest.approx(400 * math.log10(2), abs=0.1)

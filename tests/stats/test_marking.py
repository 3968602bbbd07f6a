"""The luck-adjusted win rate, and ratings on shared deals, against simulated truth."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import norm

from arena.record.game import LUCK_SCALE
from arena.stats.rates import adjusted_win_rate, win_rate
from arena.stats.ratings import fit
from arena.stats.tally import Tally


def match(rng, rate, games):
    """The cards and the rest of chance weigh the same."""
    cards, rest = rng.normal(size=(2, games))
    won = (cards + rest) / 2**0.5 < norm.ppf(rate)
    luck = np.rint(-cards * 0.3 * LUCK_SCALE)
    return Tally.of_places(np.c_[2 - won, 1 + won], np.c_[luck, -luck])


@pytest.mark.parametrize(("rate", "games"), [(0.55, 600), (0.85, 60)])
def test_the_adjusted_rate_is_centred_and_its_interval_honest(rate, games):
    rng = np.random.default_rng(1)
    tallies = [match(rng, rate, games) for _ in range(600)]
    found = [adjusted_win_rate(tally, 0) for tally in tallies]
    values = np.array([each.value for each in found])

    assert values.mean() == pytest.approx(rate, abs=3 * values.std() / 600**0.5)
    assert 0.93 < np.mean([each.covers(rate) for each in found]) < 0.975
    assert values.std() < 0.97 * np.std([tally.wins[0] / games for tally in tallies])


def test_forfeits_count_as_lost():
    played = match(np.random.default_rng(1), 0.6, 100)
    half = replace(played, unplayed=100, forfeits=(100, 0), walkovers=(0, 100))
    assert adjusted_win_rate(half, 0).value == pytest.approx(adjusted_win_rate(played, 0).value / 2, abs=1e-4)
    none = replace(Tally.empty(2), unplayed=9, forfeits=(9, 0), walkovers=(0, 9))
    assert adjusted_win_rate(none, 0) == win_rate(0, 9)


def test_copies_on_shared_deals_make_no_rating_more_certain():
    rng = np.random.default_rng(1)
    tallies = {"easy": match(rng, 0.6, 600), "hard": match(rng, 0.4, 600)}

    def widths(copies, shared):
        matches = [((bot, other), tallies[other]) for bot in range(copies) for other in tallies]
        ratings = fit(matches, anchor="easy", shared=shared)
        return [ratings.get(bot).high - ratings.get(bot).low for bot in (0, "hard")]

    assert widths(20, shared=True) == pytest.approx(widths(1, shared=False), rel=0.01)
    assert widths(20, shared=False)[1] < widths(1, shared=False)[1] / 4

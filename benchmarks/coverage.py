"""How often the ratings' 95% intervals hold the truth, in simulated round robins of six bots."""

from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from arena.stats.ratings import fit
from benchmarks._simulated import simulate

BOTS = 6
SPREAD_ELO = 60
FIELDS = 500


class Coverage(NamedTuple):
    covered: float
    reach: float
    """Half an interval's mean width, in Elo."""


def coverage(fields: int, seats: int, games: int, *, places: bool, luck: bool) -> Coverage:
    rng = np.random.default_rng(0)
    hits, widths = [], []
    for _ in range(fields):
        truth = rng.normal(scale=SPREAD_ELO, size=BOTS)
        truth -= truth.mean()
        lineups = combinations(range(BOTS), seats)
        matches = [(lineup, simulate(rng, truth[list(lineup)], games)) for lineup in lineups]
        ratings = fit(matches, places=places, luck=luck)
        for bot in range(BOTS):
            rating = ratings.get(bot)
            assert rating is not None
            hits.append(rating.covers(truth[bot]))
            widths.append(rating.high - rating.low)
    return Coverage(float(np.mean(hits)), float(np.mean(widths)) / 2)


def main() -> None:
    print(f"{FIELDS:,} fields of {BOTS} bots, strengths normal with SD {SPREAD_ELO} Elo")
    print("seats  rated by  games a match  plain             luck-adjusted")
    for (seats, places), games in product([(2, False), (4, False), (4, True)], [20, 200]):
        both = (coverage(FIELDS, seats, games, places=places, luck=luck) for luck in (False, True))
        cells = "  ".join(f"{covered:.1%} (±{reach:4.1f} Elo)" for covered, reach in both)
        print(f"{seats:5}  {'places' if places else 'wins':8}  {games:13}  {cells}")

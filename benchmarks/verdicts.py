"""What `arena compare` decides, and after how many games, between simulated bots with a known edge."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import log
from statistics import median
from typing import NamedTuple, get_args

import numpy as np

from arena.record.game import LUCK_SCALE
from arena.stats.ratings import ELO
from arena.stats.sequential import Evidence, games_between_looks
from arena.stats.tally import Integers
from arena.stats.verdicts import Verdict
from benchmarks._simulated import race

MARGIN = 0.01
MOST_GAMES = 100_000
GAMES_AT_ONCE = 2000
CASES = [(0.0, 2000), (0.01, 500), (0.02, 500), (0.05, 500), (0.10, 500)]
"""NEW's true edge, and the number of runs."""


class Outcomes(NamedTuple):
    verdicts: Counter[Verdict]
    median_games: float


def looks(parts: Iterable[tuple[Integers, Integers]]) -> Iterator[Evidence]:
    """`Evidence.of` the games so far, at each look. Running sums make it many times quicker."""
    step = games_between_looks(2)
    sums = np.zeros((1, 3, 3))
    for places, cards in parts:
        columns = np.stack([np.ones(len(places)), 1.5 - places[:, 0], cards[:, 0] / LUCK_SCALE], axis=1)
        by_look = columns.reshape(-1, step, 3)
        sums = sums[-1] + (by_look.swapaxes(1, 2) @ by_look).cumsum(axis=0)
        for (games, edge, luck), (_, edges, both), (_, _, lucks) in sums.tolist():
            covariance = both - edge * luck / games
            slope = covariance / (lucks - luck**2 / games) if lucks else 0.0
            yield Evidence(round(games), edge - slope * luck, edges - edge**2 / games - slope * covariance)


def outcomes(runs: int, edge: float, margin: float, *, luck: bool) -> Outcomes:
    rng = np.random.default_rng(0)
    ratings = [ELO * log((0.5 + edge) / (0.5 - edge)), 0]
    verdicts: Counter[Verdict] = Counter()
    games = []
    for _ in range(runs):
        parts = (race(rng, ratings, GAMES_AT_ONCE) for _ in range(MOST_GAMES // GAMES_AT_ONCE))
        for evidence in looks((places, cards * luck) for places, cards in parts):
            if (verdict := evidence.verdict(margin)) != "undecided":
                break
        verdicts[verdict] += 1
        games.append(evidence.games)
    return Outcomes(verdicts, median(games))


def main() -> None:
    kinds = get_args(Verdict)
    print("NEW wins  luck  runs", *(f"{kind:>9}" for kind in kinds), "  median games")
    for edge, runs in CASES:
        for luck in (False, True):
            verdicts, games = outcomes(runs, edge, MARGIN, luck=luck)
            shares = (f"{verdicts[kind] / runs:9.1%}" for kind in kinds)
            print(f"{0.5 + edge:8.0%}  {'out' if luck else 'in':4}  {runs:4}", *shares, f"{games:14,.0f}")

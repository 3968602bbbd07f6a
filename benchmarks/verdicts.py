"""What `arena compare` decides, and after how many games, between simulated bots with a known edge."""

from collections import Counter
from math import log
from statistics import median
from typing import NamedTuple

import numpy as np

from arena.stats.ratings import ELO
from arena.stats.sequential import Evidence, Verdict, games_between_looks
from arena.stats.tally import Tally
from benchmarks._simulated import simulate

MARGIN = 0.01
MOST_GAMES = 100_000
CASES = [(0.0, 1000), (0.01, 200), (0.02, 200), (0.05, 200), (0.25, 200)]
"""NEW's true edge, and the number of runs."""


class Outcomes(NamedTuple):
    verdicts: Counter[Verdict]
    median_games: float


def outcomes(runs: int, edge: float, margin: float, *, luck: bool) -> Outcomes:
    rng = np.random.default_rng(0)
    ratings = [ELO * log((0.5 + edge) / (0.5 - edge)), 0]
    verdicts: Counter[Verdict] = Counter()
    games = []
    for _ in range(runs):
        tally = Tally.empty(2)
        verdict: Verdict = "undecided"
        while verdict == "undecided" and tally.games < MOST_GAMES:
            tally += simulate(rng, ratings, games_between_looks(2), luck)
            verdict = Evidence.of(tally).verdict(margin)
        verdicts[verdict] += 1
        games.append(tally.games)
    return Outcomes(verdicts, median(games))


def main() -> None:
    kinds: list[Verdict] = ["stronger", "weaker", "equal", "undecided"]
    print("NEW wins  luck  runs", *(f"{kind:>9}" for kind in kinds), "  median games")
    for edge, runs in CASES:
        for luck in (False, True):
            verdicts, games = outcomes(runs, edge, MARGIN, luck=luck)
            shares = (f"{verdicts[kind] / runs:9.1%}" for kind in kinds)
            print(f"{0.5 + edge:8.0%}  {'out' if luck else 'in':4}  {runs:4}", *shares, f"{games:14,.0f}")

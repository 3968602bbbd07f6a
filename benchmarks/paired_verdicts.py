"""How often `arena compare` is wrong about paired deals, between simulated bots with a known edge."""

from collections import Counter
from statistics import median
from typing import NamedTuple

import numpy as np

from arena.stats.paired import PairedEvidence
from arena.stats.sequential import games_between_looks
from arena.stats.verdicts import Verdict

RUNS = 1000
MOST_DEALS = 50_000


class Case(NamedTuple):
    """Two seats. NEW wins one game of each pair, unless the bots differ on that deal."""

    differing: float
    gained: float
    """The share of the differing deals on which NEW wins both games."""
    lost: float
    margin: float

    @property
    def edge(self) -> float:
        return self.differing * (self.gained - self.lost) / 2

    def is_wrong(self, verdict: Verdict) -> bool:
        outside = abs(self.edge) >= self.margin * (1 - 1e-9)
        return {"stronger": self.edge <= 0, "weaker": self.edge >= 0, "equal": outside}.get(verdict, False)


SHARES = (0.001, 0.01, 0.17, 1.0)
CASES = [
    *(Case(share, 0.2, 0.2, min(share / 2, 0.01)) for share in SHARES),
    # The hardest for `equal`: NEW is weaker by exactly the margin.
    *(Case(share, 0.0, 1.0, share / 2) for share in SHARES[:2]),
    *(Case(share, 0.2, 0.2 + 0.02 / share, 0.01) for share in SHARES[2:]),
    # It throws one game in 25.
    Case(0.04, 0.0, 1.0, 0.01),
    Case(0.04, 0.0, 1.0, 0.02),
]


def run(case: Case, rng: np.random.Generator) -> tuple[Verdict, int]:
    """The verdict, and the deals that it took. Luck is a blurred measure of the result, with mean zero."""
    evidence, step = PairedEvidence(-0.5, 0.5), games_between_looks(2) // 2
    while (verdict := evidence.verdict(case.margin)) == "undecided" and evidence.deals < MOST_DEALS:
        differs, outcome = rng.random(step) < case.differing, rng.random(step)
        values = 0.5 * (outcome < case.gained) - 0.5 * (outcome >= 1 - case.lost)
        luck = 0.55 * (values - (case.gained - case.lost) / 2) + rng.normal(scale=0.16, size=step)
        evidence = evidence.plus(values * differs, luck * differs)
    return verdict, evidence.deals


def outcomes(case: Case, runs: int) -> tuple[Counter[Verdict], float]:
    """The verdicts, and the median of the games."""
    rng = np.random.default_rng(0)
    verdicts, deals = zip(*(run(case, rng) for _ in range(runs)), strict=True)
    return Counter(verdicts), 2 * median(deals)


def main() -> None:
    print(f"{RUNS:,} runs each. Edges and margins are in points.")
    print("differing   edge  margin  wrong  undecided  median games")
    for case in CASES:
        verdicts, games = outcomes(case, RUNS)
        wrong = sum(count for verdict, count in verdicts.items() if case.is_wrong(verdict))
        print(
            f"{case.differing:9.1%}  {100 * case.edge:+z5.2f}  {100 * case.margin:6.2f}  "
            f"{wrong / RUNS:5.1%}  {verdicts['undecided'] / RUNS:9.1%}  {games:12,.0f}",
            flush=True,
        )

"""What a comparison asks, and when that is answered."""

import math
from dataclasses import dataclass

from arena.stats.verdicts import ConfidenceSequence

FAILING_FAULTS = ("illegal", "crash")
"""The faults that fail a check. A timeout does not, since it depends on the machine too."""


@dataclass(frozen=True)
class Question:
    margin: float = 0.01
    """As a share of the games."""
    most_games: int = 100_000
    check: bool = False
    """Whether it asks only if NEW has no such fault, and is not worse by the margin."""
    precision: float | None = None
    """How far the interval may reach from the estimate at the end, as a share of the games."""

    def decided(self, evidence: ConfidenceSequence) -> bool:
        if self.check:
            return evidence.no_worse(self.margin) is not None
        return evidence.verdict(self.margin) != "undecided"

    def answered(self, evidence: ConfidenceSequence) -> bool:
        return self.decided(evidence) and (self.precision is None or evidence.is_within(self.precision))

    def games_needed(self, evidence: ConfidenceSequence, games: int) -> int:
        """A guess at how many games it will take in all, after these."""
        if (edge := evidence.edge) is None:
            return self.most_games
        # Early leads are mostly noise, and to take them at face value would always promise an early end.
        lead = max(abs(edge.value) - evidence.standard_error, 0.0)
        reach = abs(edge.value + self.margin) if self.check else max(lead, self.margin - lead)
        needed = games * evidence.times_needed(min(reach, self.precision or math.inf))
        return max(games, round(min(needed, self.most_games)))

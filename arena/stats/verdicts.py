"""What an interval around NEW's edge decides. Edges and margins are shares of the games."""

from abc import ABC, abstractmethod
from typing import Literal

from arena.stats.estimate import Estimate

Verdict = Literal["stronger", "weaker", "equal", "undecided"]


class ConfidenceSequence(ABC):
    """In 95% of runs, its interval contains the true edge after every game."""

    @property
    @abstractmethod
    def edge(self) -> Estimate | None:
        """None without games."""

    @property
    @abstractmethod
    def standard_error(self) -> float: ...

    @abstractmethod
    def is_above(self, edge: float) -> bool:
        """Whether the whole interval is."""

    @abstractmethod
    def is_below(self, edge: float) -> bool: ...

    @abstractmethod
    def times_needed(self, reach: float) -> float:
        """A guess at how many times the games so far it takes, until the interval reaches only this far."""

    def verdict(self, margin: float) -> Verdict:
        if self.is_above(0):
            return "stronger"
        if self.is_below(0):
            return "weaker"
        return "equal" if self.is_above(-margin) and self.is_below(margin) else "undecided"

    def no_worse(self, margin: float) -> bool | None:
        """Whether NEW is behind by less than the margin, or None while that is open."""
        return True if self.is_above(-margin) else False if self.is_below(-margin) else None

    def is_within(self, reach: float) -> bool:
        """Whether neither end of the interval is further than this from the estimate."""
        edge = self.edge
        return edge is not None and max(edge.value - edge.low, edge.high - edge.value) <= reach

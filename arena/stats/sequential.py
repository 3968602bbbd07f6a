"""The edge in unpaired games, with an interval that holds at every moment, however often one looks.

It is Robbins's normal-mixture confidence sequence, with the observed variance.
"""

from bisect import bisect_left
from collections.abc import Collection
from dataclasses import dataclass
from math import log, sqrt

import numpy as np

from arena.stats.estimate import Estimate
from arena.stats.moments import Moments
from arena.stats.tally import Tally
from arena.stats.verdicts import ConfidenceSequence

_MIXTURES = ((400.0, 0.045), (20.0, 0.005))
"""Two sequences share the error rate of 5%. Each is tightest at about eight times its variance: one at some
20,000 games, for close contests, and one at 1,000, so that a clear edge shows soon even with slow bots."""
_ENDLESS = 2**31


def games_between_looks(seats: int) -> int:
    """About 100, in whole rotations of the seats, so that no look finds one bot favoured by its seat."""
    return 100 - 100 % (2 * seats)


@dataclass(frozen=True)
class Evidence(ConfidenceSequence):
    """What the games so far say of NEW's edge: its luck-adjusted share of wins minus an even share."""

    games: int
    total: float
    """The edge, summed over the games."""
    variance: float
    """That of `total`."""
    even: float = 0.5
    """The share of the compared seats' wins that is NEW's if the bots are equal."""

    @classmethod
    def of(cls, tally: Tally, old: Collection[int] = (1,), *, luck: bool = True) -> "Evidence":
        """NEW is first in the line-up, and OLD is at the positions `old`.

        An even share is the mean of those seats' wins, so other bots in the game do not matter.
        """
        even = 1 / (1 + len(old))
        if not tally.games:
            return cls(0, 0.0, 0.0, even)
        contrast = np.zeros(tally.seats)
        contrast[[0, *old]] = -even
        contrast[0] += 1
        moments = Moments.of([tally], places=False, luck=luck)
        total = float(contrast @ moments.scores[0])
        squares = float(contrast @ moments.products[0] @ contrast)
        return cls(tally.games, total, max(squares - total**2 / tally.games, 0.0), even)

    @property
    def edge(self) -> Estimate | None:
        if not self.games:
            return None
        mean, reach = self.total / self.games, self._reach(self.games)
        return Estimate(*(min(max(mean + side * reach, -self.even), 1 - self.even) for side in (0, -1, 1)))

    @property
    def standard_error(self) -> float:
        return sqrt(self.variance) / self.games

    def is_above(self, edge: float) -> bool:
        return (own := self.edge) is not None and own.low > edge

    def is_below(self, edge: float) -> bool:
        return (own := self.edge) is not None and own.high < edge

    def times_needed(self, reach: float) -> float:
        ahead = range(self.games, _ENDLESS)
        return 1 + bisect_left(ahead, True, key=lambda games: self._reach(games) < reach) / self.games

    def _reach(self, games: int) -> float:
        """Half the interval's width after so many games, if they vary as those so far have."""
        variance = self.variance * games / self.games
        squares = (
            (variance + prior) * log((variance / prior + 1) / errors**2) for prior, errors in _MIXTURES
        )
        return sqrt(min(squares)) / games

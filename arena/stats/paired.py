"""The edge on paired deals, with an interval that holds at every moment, however rarely the bots differ."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf, log, sqrt
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from arena.stats.betting import Bets
from arena.stats.estimate import Estimate
from arena.stats.moments import Floats
from arena.stats.tally import FIRST_SCALE
from arena.stats.verdicts import ConfidenceSequence

_PARTS = FIRST_SCALE
"""Values are counted in whole parts of a win."""
_LUCK_STEP = 10
"""Luck is rounded to this many parts, which leaves a few hundred distinct values."""
_ADJUSTED_STAKES = {0.99: 0.28, 0.5: 0.21, 0.25: 0.17, 0.125: 0.06, 0.05: 0.02, 0.015: 0.007, 0.004: 0.003}
"""Each stake with its share of the capital. Large ones suit similar bots, and small ones fine margins."""
_PLAIN_STAKES = {0.99: 0.2, 0.5: 0.05}
"""Without luck the values have half the range, so these decide sooner when nearly all are zero."""
_ENOUGH = log(40)
"""2.5% for each end of the interval."""
_USUALLY_NEEDED = _ENOUGH + 1
_BORROWED_LUCK = 1.0
"""The slope starts at 1, with the weight of this sum of squares of luck: that of a dozen unlike deals."""
_HALVINGS = 30
_NUDGE = 1e-9
"""At the very end of the range, the odds would be infinite."""


@dataclass(frozen=True)
class PairedEvidence(ConfidenceSequence):
    """Each deal gives one value: the share of wins by which NEW did better, from `lowest` to `highest`.

    The deals must be independent.
    """

    lowest: float = -1.0
    highest: float = 1.0
    among: float = field(default=1, kw_only=True)
    """How many such intervals are to hold together, so that the best of them can be picked out."""
    plain: Mapping[int, int] = field(default_factory=dict)
    """How many deals had each value, in parts."""
    adjusted: Mapping[int, int] = field(default_factory=dict)
    """The same, less luck."""
    luck_products: float = 0.0
    """The sum of each value times its luck."""
    luck_squares: float = 0.0
    slope: float = 1.0
    """How much of the next deals' luck is taken out. It rests on earlier deals alone, so it adds no bias."""

    def plus(self, values: ArrayLike, luck: ArrayLike = 0.0, *, refit: bool = True) -> Self:
        """With these deals too. `luck` is the same difference in luck, in wins.

        For a result that can be repeated, `refit` the slope only at fixed counts of deals.
        """
        won, lucky = np.broadcast_arrays(np.asarray(values, np.float64), np.asarray(luck, np.float64))
        products, squares = self.luck_products + float(won @ lucky), self.luck_squares + float(lucky @ lucky)
        fitted = min(max((products + _BORROWED_LUCK) / (squares + _BORROWED_LUCK), 0.0), 1.0)
        plain = np.rint(won * _PARTS)
        removed = np.rint(self.slope * lucky * _PARTS / _LUCK_STEP) * _LUCK_STEP
        adjusted = np.clip(plain - removed, -self._span, self._span)
        return replace(
            self,
            plain=_counted(self.plain, plain),
            adjusted=_counted(self.adjusted, adjusted),
            luck_products=products,
            luck_squares=squares,
            slope=round(fitted, 3) if refit else self.slope,
        )

    @classmethod
    def pooled(cls, kinds: Sequence[Self]) -> Self:
        """The mean edge of several kinds of deal, with equally many of each. Add no more deals to it."""
        plain: Counter[int] = Counter()
        adjusted: Counter[int] = Counter()
        for kind in kinds:
            plain.update(kind.plain)
            adjusted.update(kind.adjusted)
        return cls(kinds[0].lowest, kinds[0].highest, plain, adjusted)

    @cached_property
    def deals(self) -> int:
        return sum(self.plain.values())

    @property
    def is_sound(self) -> bool:
        """Whether `plus` could have counted these values."""
        low, high = round(self.lowest * _PARTS), round(self.highest * _PARTS)
        return (
            all(low <= value <= high and 0 < count < 2**53 for value, count in self.plain.items())
            and all(abs(value) <= self._span and count > 0 for value, count in self.adjusted.items())
            and sum(self.adjusted.values()) == self.deals
            and 0 <= self.slope <= 1
            and self.luck_squares >= 0
        )

    def is_above(self, edge: float) -> bool:
        if not self.lowest <= edge < self.highest:
            return edge < self.lowest
        return _enough([bets.on_above(edge * _PARTS + _NUDGE) for bets in self._bets])

    def is_below(self, edge: float) -> bool:
        if not self.lowest < edge <= self.highest:
            return edge > self.highest
        return _enough([bets.on_below(edge * _PARTS - _NUDGE) for bets in self._bets])

    @cached_property
    def edge(self) -> Estimate | None:
        if not self.deals:
            return None
        ends = (
            _last(self.is_above, self.lowest, self.highest),
            _last(self.is_below, self.highest, self.lowest),
        )
        low, high = sorted(ends)
        return Estimate(min(max(self._mean, low), high), low, high)

    @property
    def standard_error(self) -> float:
        return sqrt(self._variance / self.deals)

    def times_needed(self, reach: float) -> float:
        if not reach:
            return inf
        most = max(_ADJUSTED_STAKES) * _PARTS / self._span
        bet = min(most, reach / self._variance) if self._variance else 2 * most
        return _USUALLY_NEEDED / (bet * reach - bet**2 * self._variance / 2) / self.deals

    @property
    def _span(self) -> int:
        """Adjusted values are cut off this far from zero, since luck has no bound."""
        return round((self.highest - self.lowest) * _PARTS)

    @cached_property
    def _bets(self) -> tuple[Bets, Bets]:
        adjusted, plain = (
            {stake: capital / self.among for stake, capital in stakes.items()}
            for stakes in (_ADJUSTED_STAKES, _PLAIN_STAKES)
        )
        return (
            Bets(self.adjusted, -self._span, self._span, adjusted),
            Bets(self.plain, self.lowest * _PARTS, self.highest * _PARTS, plain),
        )

    @cached_property
    def _mean(self) -> float:
        return sum(value * count for value, count in self.adjusted.items()) / self.deals / _PARTS

    @cached_property
    def _variance(self) -> float:
        squares = sum(value**2 * count for value, count in self.adjusted.items())
        return max(squares / self.deals / _PARTS**2 - self._mean**2, 0.0)


def _enough(log_capitals: list[float]) -> bool:
    return bool(np.logaddexp.reduce(log_capitals) > _ENOUGH)


def _counted(counts: Mapping[int, int], more: Floats) -> Counter[int]:
    together = Counter(counts)
    together.update(more.astype(np.int64).tolist())
    return together


def _last(holds: Callable[[float], bool], start: float, stop: float) -> float:
    """How far from `start` towards `stop` it holds."""
    for _ in range(_HALVINGS):
        middle = (start + stop) / 2
        start, stop = (middle, stop) if holds(middle) else (start, middle)
    return start

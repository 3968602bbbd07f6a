"""A number with its error bar."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def normal(cls, value: float, variance: float) -> "Estimate":
        reach = Z_95 * sqrt(max(variance, 0.0))
        return cls(float(value), float(value - reach), float(value + reach))

    def covers(self, value: float) -> bool:
        return self.low <= value <= self.high

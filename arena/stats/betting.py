"""A confidence sequence for the mean of bounded values (Waudby-Smith and Ramdas, arXiv 2010.09686).

To test that the mean is at most m, a gambler stakes a fixed share of their capital on each value being above
m, at odds that are fair if the mean is m. The chance that fair bets ever multiply a capital by 40 is at most
1 in 40, whatever the values' distribution. So it assumes nothing about values that are rare and not yet seen.
"""

from collections.abc import Mapping

import numpy as np

from arena.stats.moments import Floats


class Bets:
    """`counts` says how often each value came. `stakes` gives each gambler's stake and starting capital."""

    def __init__(
        self, counts: Mapping[int, int], lowest: float, highest: float, stakes: Mapping[float, float]
    ) -> None:
        values = np.fromiter(counts, np.float64, len(counts))
        self._counts = np.fromiter(counts.values(), np.float64, len(counts))
        self._lowest, self._highest = lowest, highest
        self._over, self._under = values - lowest, highest - values
        self._stakes = np.array(list(stakes))[:, None]
        self._log_starts = np.log(list(stakes.values()))

    def on_above(self, mean: float) -> float:
        """The log of the capital of all who bet that the mean is above this. It falls as `mean` rises."""
        return self._log_capital(self._over, mean - self._lowest)

    def on_below(self, mean: float) -> float:
        return self._log_capital(self._under, self._highest - mean)

    def _log_capital(self, payouts: Floats, price: float) -> float:
        growth = np.log1p(self._stakes * (payouts / price - 1)) @ self._counts
        return float(np.logaddexp.reduce(self._log_starts + growth))

"""Where more games would do most to settle the order of the bots."""

from itertools import combinations

import numpy as np

from arena.stats.model import PRIOR_PRECISION
from arena.stats.moments import Floats

_REACH = 1.0
"""How many standard errors apart two bots may seem, and still be thought close."""


class InformationGain:
    """The uncertainty of all gaps between bots, each weighted by how likely its two are in the wrong order.

    A match is worth the fall in that weighted variance which its games would bring. That is known before
    they are played, so a round can choose its matches one by one, each given those before it.
    """

    def __init__(self, strengths: Floats, games: Floats, seats: int) -> None:
        """`strengths` are in log odds, and `games` says how many each two bots have shared."""
        self._a_game = 1 / seats**2
        """What one game among equal bots tells about the gap between two of its bots."""
        precision = _laplacian(games * self._a_game) + PRIOR_PRECISION * np.eye(len(strengths))
        self._covariance: Floats = np.asarray(np.linalg.inv(precision), dtype=np.float64)
        variances = _between(self._covariance) + np.eye(len(strengths))
        gaps = strengths[:, None] - strengths
        # The expected number of wrong pairs grows with a standard error, and so with a variance's root.
        weights = np.exp(-(gaps**2) / (2 * _REACH**2 * variances)) / variances
        self._weights = _laplacian(weights)
        self._fall = self._covariance @ self._weights @ self._covariance

    def worth(self, games: int) -> Floats:
        """Of this many games between each two bots."""
        return _between(self._fall) / (1 / (games * self._a_game) + _between(self._covariance))

    def add(self, lineup: list[int], games: int) -> None:
        for one, other in combinations(lineup, 2):
            shift = self._covariance[one] - self._covariance[other]
            gain = 1 / (1 / (games * self._a_game) + shift[one] - shift[other])
            weighted = self._weights @ shift
            pull = gain * (self._covariance @ weighted - gain * (shift @ weighted) / 2 * shift)
            self._fall -= np.outer(shift, pull) + np.outer(pull, shift)
            self._covariance -= gain * np.outer(shift, shift)


def _between(matrix: Floats) -> Floats:
    """The quadratic form of `matrix` at each difference of two bots: of a covariance, each gap's variance."""
    diagonal = matrix.diagonal()
    return diagonal[:, None] + diagonal - 2 * matrix


def _laplacian(weights: Floats) -> Floats:
    return np.asarray(np.diag(weights.sum(axis=1)) - weights)

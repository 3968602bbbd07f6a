"""The model behind the ratings, and its fit. Strengths are in log odds.

A bot wins with a chance in proportion to e^strength (Luce, or Bradley-Terry at two seats). Where places
count, each pair at a table is a Bradley-Terry game of its own. The fit finds the strengths at which every
bot's expected score is its real one, except for the pull of a weak prior.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from arena.stats.moments import Floats, Moments, pair_weight

PRIOR_PRECISION = 1 / np.log(10) ** 2
"""A standard deviation of 400 Elo: less than one game's worth, but it keeps a bot that never lost finite."""

_DOUBTFUL_INFORMATION = 2.0
"""With this little known about a bot (eight even games), its observed spread is only half believed."""
_MAX_STEPS = 200
_TOLERANCE = 1e-9


@dataclass(frozen=True)
class Observations:
    """Matches with the same number of seats."""

    lineups: NDArray[np.intp]
    moments: Moments
    places: bool

    def expect(self, strengths: Floats) -> tuple[Floats, Floats]:
        """The scores expected of one game of each match, and their derivatives by the strengths."""
        own = strengths[self.lineups]
        seats = own.shape[1]
        if self.places:
            ahead = (1 + np.tanh((own[:, :, None] - own[:, None, :]) / 2)) / 2
            scores = pair_weight(seats) * (ahead.sum(axis=2) - 0.5)
            rivalry = pair_weight(seats) * ahead * (1 - ahead)
        else:
            odds = np.exp(own - own.max(axis=1, keepdims=True))
            scores = odds / odds.sum(axis=1, keepdims=True)
            rivalry = _outer(scores, scores)
        return scores, rivalry.sum(axis=2)[:, :, None] * np.eye(seats) - rivalry

    def spread(self, strengths: Floats, doubt: Floats) -> Floats:
        """The variance of each match's scores: as observed, or as the model has it as far as there is doubt.

        Three wins in three games show no spread at all, and prove nothing.
        """
        expected, slopes = self.expect(strengths)
        games, cross = self.moments.games[:, None, None], _outer(self.moments.scores, expected)
        observed = self.moments.products - cross - cross.swapaxes(1, 2) + games * _outer(expected, expected)
        weight = doubt[self.lineups].max(axis=1)[:, None, None]
        return np.asarray((1 - weight) * observed + weight * games * slopes)

    def by_bots(self, by_position: Floats, count: int) -> Floats:
        """The sum of one small matrix for each match, as one matrix over all `count` bots."""
        cells = self.lineups[:, :, None] * count + self.lineups[:, None, :]
        return (
            np.bincount(cells.ravel(), by_position.ravel(), count * count).reshape(count, count).astype(float)
        )

    def in_step(self, by_position: Floats, count: int) -> Floats:
        """As `by_bots`, if the matches against one opponent all err alike. The entrant is first in each."""
        entrants, opponents = self.lineups[:, 0], self.lineups[:, 1]
        sizes, errors = np.sqrt(by_position[:, 0, 0].clip(min=0)), np.zeros((count, count))
        np.add.at(errors, (opponents, entrants), sizes)
        np.add.at(errors, (opponents, opponents), -sizes)
        errors = errors[np.unique(opponents)]
        return errors.T @ errors


def solve(batches: Sequence[Observations], count: int, *, shared: bool = False) -> tuple[Floats, Floats]:
    """The strengths of `count` bots, and a stack of their possible covariances.

    The first is the sandwich estimate, which stays right when luck has been taken out or the model does not
    fit. With `shared` deals, totals cannot tell how alike the errors of two matches are. So a second one has
    the other extreme, which is true of equal bots: all matches against one opponent err together.
    """
    strengths = np.zeros(count)
    surplus, information = _surplus(batches, strengths)
    for _ in range(_MAX_STEPS):
        step = np.linalg.solve(information, surplus)
        if np.abs(step).max() < _TOLERANCE:
            break
        strengths = strengths + step / max(1.0, np.ptp(step))  # a longer step of Newton's can overshoot
        surplus, information = _surplus(batches, strengths)
    doubt = _DOUBTFUL_INFORMATION / (_DOUBTFUL_INFORMATION + information.diagonal() - PRIOR_PRECISION)
    spread = np.tile(PRIOR_PRECISION * np.eye(count), (1 + shared, 1, 1))
    for batch in batches:
        by_match = batch.spread(strengths, doubt)
        spread[0] += batch.by_bots(by_match, count)
        if shared:
            spread[1] += batch.in_step(by_match, count)
    inverse = np.linalg.inv(information)
    return strengths, inverse @ spread @ inverse


def solve_one(wins: int, games: Sequence[int], rivals_odds: Sequence[float]) -> tuple[float, float]:
    """One bot's strength and its variance, from its wins in matches against rivals of known strength."""
    counts, odds = np.array(games), np.array(rivals_odds)
    strength = 0.0
    for _ in range(_MAX_STEPS):
        chances = 1 / (1 + odds * np.exp(-strength))
        information = PRIOR_PRECISION + counts @ (chances * (1 - chances))
        step = (wins - counts @ chances - PRIOR_PRECISION * strength) / information
        if abs(step) < _TOLERANCE:
            break
        strength += step / max(1.0, abs(step))
    return strength, 1 / information


def _surplus(batches: Sequence[Observations], strengths: Floats) -> tuple[Floats, Floats]:
    """How far each bot's score is above the expected one, and how fast that falls as strengths rise."""
    count = len(strengths)
    surplus = -PRIOR_PRECISION * strengths
    information = PRIOR_PRECISION * np.eye(count)
    for batch in batches:
        games = batch.moments.games
        expected, slopes = batch.expect(strengths)
        excess = batch.moments.scores - games[:, None] * expected
        surplus += np.bincount(batch.lineups.ravel(), excess.ravel(), count)
        information += batch.by_bots(games[:, None, None] * slopes, count)
    return surplus, information


def _outer(left: Floats, right: Floats) -> Floats:
    return left[:, :, None] * right[:, None, :]

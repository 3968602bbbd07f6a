"""From tallies to the sums that a fit needs: the bots' scores and their products, adjusted for luck."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from arena.record.game import LUCK_SCALE
from arena.stats.tally import FIRST_SCALE, Tally, triangle

Floats = NDArray[np.float64]

_BORROWED_GAMES = 30
"""A slope estimated from this many games counts as much as the one that is assumed without them."""


@dataclass(frozen=True)
class Moments:
    """Sums over the games of several matches of one size. The first index is the match."""

    games: Floats
    scores: Floats
    """By position in the line-up."""
    products: Floats
    """The sum of the scores' outer products."""
    luck: Floats
    """What was taken out of `scores`."""

    @classmethod
    def of(cls, tallies: Sequence[Tally], *, places: bool, luck: bool) -> "Moments":
        """A bot's score is its share of first place or, with `places`, grows with each bot behind it."""
        seats = tallies[0].seats
        sums = _sums(tallies)
        score = slice(1 + seats, 1 + 2 * seats) if places else slice(1, 1 + seats)
        cards = slice(1 + 2 * seats, None)
        slopes = _slopes(sums, score, cards) if luck else np.zeros(len(tallies))
        removed = slopes[:, None] * sums[:, 0, cards]
        slope = slopes[:, None, None]
        products = sums[:, score, score] + slope**2 * sums[:, cards, cards]
        products -= slope * (sums[:, score, cards] + sums[:, cards, score])
        return cls(sums[:, 0, 0], sums[:, 0, score] - removed, products, removed)


def pair_weight(seats: int) -> float:
    """What finishing ahead of one bot is worth.

    A game's pairs are not independent. At this weight they carry as much information as they really hold.
    """
    return 3 / (seats + 1)


def _sums(tallies: Sequence[Tally]) -> Floats:
    """Each tally's `products` as a full matrix, in units of one win."""
    seats = tallies[0].seats
    rows, columns = triangle(seats)
    units = np.repeat([1, 1 / FIRST_SCALE, pair_weight(seats) / 2, 1 / LUCK_SCALE], [1, seats, seats, seats])
    upper = np.array([tally.products for tally in tallies], dtype=np.float64) * (units[rows] * units[columns])
    sums = np.empty((len(tallies), len(units), len(units)))
    sums[:, rows, columns] = sums[:, columns, rows] = upper
    return sums


def _slopes(sums: Floats, score: slice, cards: slice) -> Floats:
    """How much of its measured luck really showed in each match's results.

    Good cards do little for a bot that is hopeless anyway, so each match has a slope of its own. A short one
    borrows from the slope of all matches, and that one from no slope at all.
    """
    games = sums[:, 0, 0]
    centre = (sums[:, 0, score] * sums[:, 0, cards]).sum(axis=1) / games
    covariance = np.trace(sums[:, score, cards], axis1=1, axis2=2) - centre
    variance = (
        np.trace(sums[:, cards, cards], axis1=1, axis2=2) - (sums[:, 0, cards] ** 2).sum(axis=1) / games
    )
    borrowed = _BORROWED_GAMES * np.trace(sums[:, cards, cards], axis1=1, axis2=2).sum() / games.sum()
    if borrowed == 0:
        return np.zeros(len(sums))
    overall = covariance.sum() / (variance.sum() + borrowed)
    slopes: Floats = (covariance + borrowed * overall) / (variance + borrowed)
    return slopes

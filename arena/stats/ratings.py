"""Ratings on the Elo scale, from one fit of all games at once. docs/statistics.md has the method."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import log
from typing import Generic, TypeVar

import numpy as np

from arena.stats.estimate import Estimate
from arena.stats.model import Observations, solve
from arena.stats.moments import Floats, Moments
from arena.stats.tally import Tally
from arena_sdk.engine import Rules

Bot = TypeVar("Bot", bound=Hashable)
"""Whatever the caller names a version of a bot by."""

ELO = 400 / log(10)
"""Elo points in one unit of log odds."""


@dataclass(frozen=True, eq=False)
class Ratings(Generic[Bot]):
    """The ratings of the bots that have played.

    Bots that no chain of games connects lie on different islands. An island's zero is its mean, or the anchor
    if that is on it, and ratings on two islands say nothing about each other.
    """

    index: Mapping[Bot, int]
    """Where each bot is in the other fields."""
    values: Floats
    covariance: Floats
    islands: tuple[int, ...]

    @property
    def connected(self) -> bool:
        return len(set(self.islands)) <= 1

    def get(self, bot: Bot) -> Estimate | None:
        """None for a bot that has played no game."""
        at = self.index.get(bot)
        return None if at is None else Estimate.normal(self.values[at], self.covariance[at, at])

    def gap(self, bot: Bot, other: Bot) -> Estimate | None:
        """How far `bot` is above `other`, or None if the games say nothing about it."""
        a, b = self.index.get(bot), self.index.get(other)
        if a is None or b is None or self.islands[a] != self.islands[b]:
            return None
        variance = self.covariance[a, a] + self.covariance[b, b] - 2 * self.covariance[a, b]
        return Estimate.normal(self.values[a] - self.values[b], variance)

    def apart(self, bot: Bot, other: Bot) -> bool:
        """Whether the gap between the two is significant."""
        gap = self.gap(bot, other)
        return gap is not None and not gap.covers(0)


def places_count(rules: Rules) -> bool:
    """Whether places below the first are played for.

    In a single round that ends with the first bot out, they follow only from the points left in hand, and to
    rate them would reward a bot that sheds points and never tries to win.
    """
    return rules.finish == "play_on" or rules.target is not None


def fit(
    matches: Iterable[tuple[Sequence[Bot], Tally]],
    *,
    places: bool = False,
    luck: bool = True,
    anchor: Bot | None = None,
) -> Ratings[Bot]:
    """Rate the bots of `matches`, each a line-up with its totals, in any order and of any sizes.

    `places` is `places_count(rules)`. An anchor that has not played is ignored.
    """
    played = [(lineup, tally) for lineup, tally in matches if tally.games]
    bots = sorted({bot for lineup, _ in played for bot in lineup}, key=repr)
    index = {bot: at for at, bot in enumerate(bots)}
    if not bots:
        return Ratings(index, np.zeros(0), np.zeros((0, 0)), ())
    totals: dict[tuple[int, ...], Tally] = {}
    for lineup, tally in played:
        key = tuple(index[bot] for bot in lineup)
        totals[key] = totals[key] + tally if key in totals else tally
    strengths, covariance = solve(_by_size(totals, places, luck), len(bots))
    islands = _islands(totals, len(bots))
    centre = ELO * _centring(islands, None if anchor is None else index.get(anchor))
    return Ratings(index, centre @ strengths, centre @ covariance @ centre.T, islands)


def _by_size(totals: Mapping[tuple[int, ...], Tally], places: bool, luck: bool) -> list[Observations]:
    """Sorted, so that not even a rounding error depends on the order in which the matches came."""
    batches = []
    for seats in sorted(set(map(len, totals))):
        lineups = sorted(lineup for lineup in totals if len(lineup) == seats)
        moments = Moments.of([totals[lineup] for lineup in lineups], places=places, luck=luck)
        batches.append(Observations(np.array(lineups), moments, places))
    return batches


def _islands(lineups: Iterable[Sequence[int]], count: int) -> tuple[int, ...]:
    """For each bot, the first of those that it is connected to."""
    island = list(range(count))
    for lineup in lineups:
        met = {island[bot] for bot in lineup}
        if len(met) > 1:
            first = min(met)
            island = [first if old in met else old for old in island]
    return tuple(island)


def _centring(islands: Sequence[int], anchor: int | None) -> Floats:
    """The matrix that subtracts its island's zero from each strength."""
    together = np.equal.outer(islands, islands)
    zero: Floats = together / together.sum(axis=1, keepdims=True)
    identity = np.eye(len(islands))
    if anchor is not None:
        zero[together[anchor]] = identity[anchor]
    return identity - zero

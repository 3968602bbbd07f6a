"""Ratings on the Elo scale, from one fit of all games at once. docs/statistics.md has the method."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import exp, log
from typing import Generic, TypeVar

import numpy as np

from arena.stats.estimate import Estimate
from arena.stats.model import Observations, solve, solve_one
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
    anchored: int | None = None
    """The anchor's island. No rating on another one is known."""
    unfinished: Mapping[Bot, Estimate | None] = field(default_factory=dict)
    """The bots that gave a match up, each with its rating once the games that it forfeited count as lost."""
    in_step: Floats | None = None
    """With shared deals, the covariance if the entrants' errors are all alike. The wider interval is used."""

    @property
    def connected(self) -> bool:
        return len(set(self.islands)) <= 1

    @property
    def _covariances(self) -> list[Floats]:
        return [self.covariance] if self.in_step is None else [self.covariance, self.in_step]

    def get(self, bot: Bot) -> Estimate | None:
        """None for a bot that has played no game, or that no game links to the anchor."""
        if bot in self.unfinished:
            return self.unfinished[bot]
        at = self.index.get(bot)
        if at is None or self.anchored not in (None, self.islands[at]):
            return None
        return Estimate.normal(self.values[at], max(each[at, at] for each in self._covariances))

    def best_first(self, bots: Iterable[Bot]) -> list[Bot]:
        """Those of `bots` that have a rating, the unfinished ones last. Equals keep their order.

        Rounded, so that the last bits of the fit do not decide between equals.
        """
        values = {bot: round(rating.value, 6) for bot in bots if (rating := self.get(bot))}
        return sorted(values, key=lambda bot: (bot in self.unfinished, -values[bot]))

    def gap(self, bot: Bot, other: Bot) -> Estimate | None:
        """How far `bot` is above `other` in the games played, or None if those say nothing about it."""
        a, b = self.index.get(bot), self.index.get(other)
        if a is None or b is None or self.islands[a] != self.islands[b]:
            return None
        variance = max(each[a, a] + each[b, b] - 2 * each[a, b] for each in self._covariances)
        return Estimate.normal(self.values[a] - self.values[b], variance)

    def apart(self, bot: Bot, other: Bot) -> bool:
        """Whether the gap between the two is significant. No doubt remains if one did not finish."""
        if bot in self.unfinished or other in self.unfinished:
            return True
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
    shared: bool = False,
) -> Ratings[Bot]:
    """Rate the bots of `matches`, each a line-up with its totals, in any order and of any sizes.

    `places` is `places_count(rules)`. An anchor that has not played is ignored. `shared` is for a gauntlet
    with shared deals.
    """
    every = list(matches)
    played = [(_seated(lineup, tally), tally) for lineup, tally in every if tally.games]
    seated = {each for lineup, _ in played for each in lineup}
    bots = sorted((each for each in seated if not isinstance(each, _EmptySeat)), key=repr)
    index = {bot: at for at, bot in enumerate(bots)}
    ratings = Ratings(index, np.zeros(0), np.zeros((0, 0)), ())
    if count := len(bots):
        numbers = {each: at for at, each in enumerate([*bots, *sorted(seated - index.keys(), key=repr)])}
        totals: dict[tuple[int, ...], Tally] = {}
        for lineup, tally in played:
            key = tuple(numbers[each] for each in lineup)
            totals[key] = totals[key] + tally if key in totals else tally
        strengths, covariances = solve(_by_size(totals, places, luck), len(numbers), shared=shared)
        islands, zero = _islands(totals, len(numbers))[:count], None if anchor is None else index.get(anchor)
        centre = ELO * _centring(islands, zero)
        values = centre @ strengths[:count]
        spreads = [centre @ each[:count, :count] @ centre.T for each in covariances]
        anchored = None if zero is None else islands[zero]
        ratings = Ratings(
            index, values, spreads[0], islands, anchored, in_step=spreads[1] if shared else None
        )
    return replace(ratings, unfinished=_with_forfeits_lost(ratings, every, anchor))


@dataclass(frozen=True)
class _EmptySeat:
    """It has a strength of its own in the fit, so the others at its table gain nothing from it."""

    lineup: tuple[Hashable, ...]
    position: int


def _seated(lineup: Sequence[Bot], tally: Tally) -> Sequence[Bot | _EmptySeat]:
    if not any(tally.forfeits):
        return lineup
    return [
        bot if tally.own_games(at) == tally.games else _EmptySeat(tuple(lineup), at)
        for at, bot in enumerate(lineup)
    ]


def _with_forfeits_lost(
    ratings: Ratings[Bot], matches: Sequence[tuple[Sequence[Bot], Tally]], anchor: Bot | None
) -> dict[Bot, Estimate | None]:
    """Each bot that forfeited games is fitted again alone, so that no rival's rating moves."""
    seats: dict[Bot, list[tuple[Sequence[Bot], Tally, int]]] = {
        lineup[at]: [] for lineup, tally in matches for at, lost in enumerate(tally.forfeits) if lost
    }
    for lineup, tally in matches if seats else ():
        for at, bot in enumerate(lineup):
            if bot in seats:
                seats[bot].append((lineup, tally, at))
    return {
        bot: ratings.get(bot) if bot == anchor else _refit(ratings, bot, held) for bot, held in seats.items()
    }


def _refit(
    ratings: Ratings[Bot], bot: Bot, seats: Sequence[tuple[Sequence[Bot], Tally, int]]
) -> Estimate | None:
    games, odds, wins = [], [], 0
    for lineup, tally, at in seats:
        rivals = [ratings.get(other) for position, other in enumerate(lineup) if position != at]
        if any(rivals) or ratings.anchored is None:
            games.append(tally.own_games(at) + tally.forfeits[at])
            odds.append(sum(exp(rival.value / ELO) if rival else 1.0 for rival in rivals))
            wins += tally.wins[at]
    if not games or not any(tally.own_games(at) for _, tally, at in seats):
        return None
    strength, variance = solve_one(wins, games, odds)
    refitted, as_played = Estimate.normal(ELO * strength, ELO**2 * variance), ratings.get(bot)
    return as_played if as_played and as_played.value < refitted.value else refitted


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
    parent = list(range(count))

    def first(bot: int) -> int:
        while parent[bot] != bot:
            parent[bot] = parent[parent[bot]]
            bot = parent[bot]
        return bot

    for lineup in lineups:
        met = set(map(first, lineup))
        for island in met:
            parent[island] = min(met)
    return tuple(map(first, range(count)))


def _centring(islands: Sequence[int], anchor: int | None) -> Floats:
    """The matrix that subtracts its island's zero from each strength."""
    together = np.equal.outer(islands, islands)
    zero: Floats = together / together.sum(axis=1, keepdims=True)
    identity = np.eye(len(islands))
    if anchor is not None:
        zero[together[anchor]] = identity[anchor]
    return identity - zero

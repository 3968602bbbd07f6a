"""Round after round, partly spread evenly and partly where the order is least sure, up to a cap."""

from collections import Counter
from functools import cached_property
from statistics import median_low

import numpy as np
from numpy.typing import NDArray

from arena.config.stages import Stage
from arena.formats.group import DrawnMatches, Format, Group
from arena.formats.information_gain import InformationGain
from arena.formats.types import Place, PlannedMatch
from arena.record.identity import MatchKey, Version
from arena.stats.moments import Floats
from arena.stats.ratings import ELO, fit
from arena.stats.tally import Tally

_CHOSEN = 1.0
"""How many matches of a round are chosen, for each that is spread evenly."""
_GROWTH = 100
"""A match's games are at least the median bot's divided by this, so a long ladder has few rounds."""
_SLOW_FACTOR = 10
_SLOW_MICROSECONDS = 30_000_000
"""A bot is slow if it takes this many times the median bot's time, and has thought this long in all."""


class Continuous(Format):
    """A round is drawn when the last is complete, or as soon as a bot joins.

    Waiting makes the matches the same however the work is shared out. Only a slow or stalled bot is
    not waited for.
    """

    def __init__(self, group: Group) -> None:
        super().__init__(group)
        absent = [bot for bot in group.bots if bot in group.absent]
        # In a field that is now too small, some stay as empty seats, so that the others can play on.
        spare = max(0, len(group.bots) - group.seats) if group.can_play(group.bots) else len(absent)
        self._bots = tuple(bot for bot in group.bots if bot not in absent[:spare])
        present, known = set(self._bots), set(group.bots)
        self.fixtures = group.fixtures
        self.matches = [
            match
            for match in group.fixtures.matches
            if known.issuperset(lineup := match.key.lineup)
            and group.can_play(lineup)
            and not group.teammates(lineup)
        ]
        joined = not present.issubset(group.fixtures.bots)
        pending = [] if joined else [match for match in self.matches if group.games_missing(match)]
        if not any(self._slow.isdisjoint(match.key.lineup) for match in pending):
            self.matches = pending + self._next_round(pending)
            self.fixtures = DrawnMatches(tuple(self.matches), self._bots)

    @staticmethod
    def total_games(stage: Stage, bots: int, seats: int) -> int:
        return bots * stage.cap // seats if bots >= seats else 0

    def games_left(self) -> int:
        """The bots below the cap share their games, if there are enough of them to fill line-ups."""
        finished: Counter[Version] = Counter()
        for key, tally in self._results.items():
            finished.update(dict.fromkeys(key.lineup, tally.finished))
        room = [max(0, self.group.stage.cap - finished[bot]) for bot in self._bots]
        return max(super().games_left(), sum(room) // self.group.seats, *room) if self.matches else 0

    def ranking(self) -> list[Place]:
        return self.group.by_rating(self._results)

    @cached_property
    def _results(self) -> dict[MatchKey, Tally]:
        """Older versions' games count too, as they tie the ratings of their opponents together."""
        names = {bot.name for bot in self._bots}
        return {
            key: tally
            for key, tally in self.group.results.items()
            if key.stage == self.group.stage_number and all(bot.name in names for bot in key.lineup)
        }

    @cached_property
    def _slow(self) -> set[Version]:
        thinking: Counter[Version] = Counter()
        games: Counter[Version] = Counter()
        for key, tally in self._results.items():
            thinking.update(dict(zip(key.lineup, tally.thinking, strict=True)))
            games.update(dict.fromkeys(key.lineup, tally.games))
        pace = {bot: thinking[bot] / games[bot] for bot in self._bots if games[bot]}
        limit = _SLOW_FACTOR * median_low(pace.values()) if pace else 0
        slow = {bot for bot in pace if pace[bot] > limit and thinking[bot] >= _SLOW_MICROSECONDS}
        return slow | self.group.stalled

    def _next_round(self, pending: list[PlannedMatch]) -> list[PlannedMatch]:
        """The slow bots of the `pending` matches skip this round."""
        group = self.group
        busy = self._slow.intersection(bot for match in pending for bot in match.key.lineup)
        bots = tuple(bot for bot in self._bots if bot not in busy)
        if len(bots) < group.seats:
            return []
        known = (*group.results, *(match.key for match in group.fixtures.matches))
        meeting = 1 + max((key.meeting for key in known if key.stage == group.stage_number), default=0)
        draw = _NextRound(group, bots, self._results, self._slow)
        draw.spread_evenly()
        if draw.lineups:
            played = ((key.lineup, tally) for key, tally in self._results.items())
            ratings = map(fit(played, places=group.places_count).get, bots)
            draw.settle_doubts(np.array([rating.value / ELO if rating else 0 for rating in ratings]))
        return [
            group.match((bots[at] for at in lineup), meeting, games) for lineup, games in draw.lineups.items()
        ]


class _NextRound:
    """One round. Bots are numbered by seed.

    A bot at the cap asks for no games, and plays only as the opponent of one that joined after it or
    is slow.
    """

    def __init__(
        self, group: Group, bots: tuple[Version, ...], results: dict[MatchKey, Tally], slow: set[Version]
    ) -> None:
        self.lineups: Counter[tuple[int, ...]] = Counter()
        """The games of each line-up."""
        self._seats, self._cap = group.seats, group.stage.cap
        self._teams = np.array(group.team_numbers(bots))
        self._shared = np.zeros((len(bots), len(bots)))
        """The games of each two bots, those drawn so far included. The diagonal has each bot's own."""
        self._joined = np.full(len(bots), np.inf)
        index = {bot: at for at, bot in enumerate(bots)}
        for key, tally in results.items():
            lineup = [index[bot] for bot in key.lineup if bot in index]
            for at in lineup:
                self._joined[at] = min(self._joined[at], key.meeting)
                for other in lineup:
                    self._shared[at, other] += tally.finished
        self._joined[[bot in slow for bot in bots]] = np.inf
        self._games = max(group.stage.games, int(np.median(self._shared.diagonal())) // _GROWTH)

    def spread_evenly(self) -> None:
        """A match for every bot, against those that it has met least."""
        seated = np.zeros(len(self._teams), dtype=bool)
        for bot in np.argsort(self._shared.diagonal(), kind="stable").tolist():
            if not seated[bot]:
                lineup = self._lineup_for(bot, -self._shared - seated * (self._shared.max() + 1))
                if lineup:
                    self._add(lineup)
                    seated[lineup] = True

    def settle_doubts(self, strengths: Floats) -> None:
        gain = InformationGain(strengths, self._shared, self._seats)
        for _ in range(round(_CHOSEN * len(self.lineups))):
            worth = gain.worth(self._games)
            # Rounded, so that ties go by seed on every machine.
            worth = (worth / worth.max()).round(9)
            best = np.where(self._may_ask(), worth, -1).max(axis=1)
            lineups = (self._lineup_for(bot, worth) for bot in np.argsort(-best, kind="stable").tolist())
            lineup = next(filter(None, lineups), None)
            if lineup is None:
                return
            gain.add(lineup, self._add(lineup))

    def _may_ask(self) -> NDArray[np.bool_]:
        """Whether the bot of each row may have the bot of each column as an opponent."""
        has_room = self._shared.diagonal() < self._cap
        willing = has_room | (self._joined < self._joined[:, None])
        return np.asarray(has_room[:, None] & willing & (self._teams != self._teams[:, None]))

    def _lineup_for(self, bot: int, preference: Floats) -> list[int] | None:
        lineup, free = [bot], self._may_ask()[bot]
        while len(lineup) < self._seats:
            if not free.any():
                return None
            lineup.append(int(np.where(free, preference[lineup].sum(axis=0), -np.inf).argmax()))
            free &= self._teams != self._teams[lineup[-1]]
        return lineup

    def _add(self, lineup: list[int]) -> int:
        capped = [bot for bot in lineup if self._joined[bot] >= self._joined[lineup[0]]]
        games = min(self._games, self._cap - int(self._shared.diagonal()[capped].max()))
        self.lineups[tuple(sorted(lineup))] += games
        self._shared[np.ix_(lineup, lineup)] += games
        return games

"""All about one bot: its versions, its results by opponent and by seat, and its faults."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from arena.ladder.entrants import without_withdrawn
from arena.record.identity import Version
from arena.report.figures import Json, column_sums, estimate_json, figures_by_version
from arena.report.games import FaultLine, GameLine, Highlight, best_of_each
from arena.report.scope import Among, chosen_bot, chosen_season, in_order
from arena.report.standings.standings import Row, Standings, head_to_head_json
from arena.stats.estimate import Estimate
from arena.stats.rates import HeadToHead, head_to_head, luck_in_wins, win_rate
from arena.stats.ratings import places_count
from arena.store.entries import EntryStatus
from arena.store.matches import StoredMatch
from arena.store.store import Store
from arena.text import is_erased

FAULTS_SHOWN = 50
NEAR_VERSIONS = 4
"""How many versions before and after its own a brief page lists."""


@dataclass(frozen=True)
class VersionLine:
    row: Row
    digest: str | None = None
    submitted: datetime | None = None
    """Both are None under a pseudonym."""

    def to_dict(self) -> Json:
        return self.row.to_dict() | {
            "digest": self.digest,
            "submitted": self.submitted and self.submitted.isoformat(timespec="seconds"),
        }


@dataclass(frozen=True)
class SeatLine:
    seat: int
    games: int
    wins: int

    @property
    def win_rate(self) -> Estimate | None:
        return win_rate(self.wins, self.games)

    def to_dict(self) -> Json:
        counts = {"seat": self.seat, "games": self.games, "wins": self.wins}
        return counts | estimate_json("win_rate", self.win_rate, 4)


@dataclass(frozen=True)
class BotPage:
    """It holds nothing that a bot wrote. All but `versions` is about the version in `row`.

    It covers the games that count. None of a withdrawn bot's do, so its page covers all that it played.
    """

    row: Row
    versions: tuple[VersionLine, ...]
    """Newest first."""
    opponents: tuple[tuple[Version, HeadToHead], ...]
    """In the order of the standings."""
    seats: tuple[SeatLine, ...]
    faults: tuple[FaultLine, ...]
    """The first `FAULTS_SHOWN`. `row.figures.faults` counts them all."""
    uncounted: int
    """Its games that no longer count, since it or a rival in them was withdrawn."""
    all_versions_at: Version | None = None
    """The version whose page lists them all, if this one lists only some."""

    def to_dict(self) -> Json:
        return self.row.to_dict() | {
            "versions": [version.to_dict() for version in self.versions],
            "opponents": [
                {"opponent": other.name, "version": other.number, **head_to_head_json(results)}
                for other, results in self.opponents
            ],
            "seats": [seat.to_dict() for seat in self.seats],
            "fault_list": [fault.to_dict() for fault in self.faults],
            "uncounted_games": self.uncounted,
        }


class BotPages:
    """It reads the season once, so that each page costs only as much as that bot's own matches."""

    def __init__(
        self,
        store: Store,
        standings: Standings,
        order: Callable[[Iterable[StoredMatch]], list[StoredMatch]] = in_order,
    ) -> None:
        """`order` decides which faults are the first."""
        self._store, self._settings = store, standings.settings
        self._entries = {entry.shown: entry for entry in store.entries.all()}
        self._rows = {row.bot: row for row in (*standings.rows, *standings.other_versions, *standings.absent)}
        self._positions = {bot: at for at, bot in enumerate(self._rows)}
        self._main = {bot.name: bot for bot in reversed(self._rows) if bot.number}
        self._met: defaultdict[Version, dict[Version, HeadToHead]] = defaultdict(dict)
        for (bot, other), results in standings.head_to_head.items():
            self._met[bot][other] = results
        self._matches: defaultdict[Version, Among] = defaultdict(list)
        self._uncounted: Counter[Version] = Counter()
        season = chosen_season(store, standings.season)
        self._share_out(order(store.matches.of(season)) if season else [])
        for bot in filter(self._is_withdrawn, self._matches):
            self._restore_results(bot)

    def reading(self, store: Store) -> "BotPages":
        """The same season through another connection, which may know of newer versions."""
        other = copy(self)
        other._store = store
        other._entries = self._entries | {entry.shown: entry for entry in store.entries.all()}
        return other

    @property
    def players(self) -> Iterable[Version]:
        """The versions that have a match in the season."""
        return self._matches.keys() | self._uncounted.keys()

    def named(self, name: str) -> BotPage:
        """`name` may be `NAME@2`."""
        entry, number = chosen_bot(self._store, name)
        return self.of(self._main_version(entry.shown) if number is None else Version(entry.shown, number))

    def of(self, bot: Version, *, brief: bool = False) -> BotPage:
        """With `brief`, only one page of an entry lists all its versions, since each has a page."""
        row, main, latest = self._row(bot), self._main_version(bot.name), self._entries[bot.name].latest
        numbers: Sequence[int] = range(1, latest + 1)
        if brief and bot != main:
            numbers = sorted(
                {main.number, *numbers[max(0, bot.number - 1 - NEAR_VERSIONS) : bot.number + NEAR_VERSIONS]}
            )
        met, last = self._met[bot], len(self._positions)
        rivals = sorted(met, key=lambda other: (self._positions.get(other, last), other))
        return BotPage(
            row=row,
            versions=tuple(self._version_line(Version(bot.name, number)) for number in reversed(numbers)),
            opponents=tuple((other, met[other]) for other in rivals),
            seats=self._seats(bot),
            faults=self._faults(bot) if any(row.figures.faults) else (),
            uncounted=self._uncounted[bot],
            all_versions_at=main if len(numbers) < latest else None,
        )

    def matches(self, bot: Version) -> Among:
        """Those that its page covers."""
        return self._matches.get(bot, [])

    def highlights(self, bots: Iterable[Version]) -> dict[Version, list[Highlight]]:
        """Each one's best game of each kind."""
        return best_of_each(self._store, self._settings.rules, {bot: self.matches(bot) for bot in bots})

    def _share_out(self, matches: Sequence[StoredMatch]) -> None:
        counted = {match.id for match in without_withdrawn(matches, self._entries.values())}
        for match in matches:
            for bot in dict.fromkeys(each for each in match.shown if not is_erased(each.name)):
                positions = [at for at, each in enumerate(match.shown) if each == bot]
                if match.id in counted or self._is_withdrawn(bot):
                    self._matches[bot].append((match, positions))
                if match.id not in counted:
                    self._uncounted[bot] += sum(map(match.tally.own_games, positions))

    def _restore_results(self, bot: Version) -> None:
        """The standings leave out the games of a withdrawn bot."""
        results = [(match.shown, match.tally) for match, _ in self._matches[bot]]
        figures, luck = figures_by_version(results)[bot], luck_in_wins(results).get(bot, 0.0)
        self._rows[bot] = replace(self._row(bot), figures=figures, luck=luck)
        pairs = head_to_head(results, places=places_count(self._settings.rules))
        self._met[bot] = {other: met for (one, other), met in pairs.items() if one == bot}

    def _is_withdrawn(self, bot: Version) -> bool:
        return self._entries[bot.name].status is EntryStatus.WITHDRAWN

    def _main_version(self, name: str) -> Version:
        return self._main.get(name) or Version(name, self._entries[name].playing)

    def _row(self, bot: Version) -> Row:
        entry = self._entries[bot.name]
        return self._rows.get(bot) or replace(Row.idle(bot), team=entry.team, status=entry.status)

    def _version_line(self, bot: Version) -> VersionLine:
        stored = self._entries[bot.name].versions[bot.number - 1]
        return VersionLine(self._row(bot), stored.digest, datetime.fromtimestamp(stored.submitted, UTC))

    def _seats(self, bot: Version) -> tuple[SeatLine, ...]:
        held = [(match.tally, at) for match, positions in self.matches(bot) for at in positions]
        games = column_sums(tally.seat_games[at] for tally, at in held)
        wins = column_sums(tally.seat_wins[at] for tally, at in held)
        return tuple(SeatLine(seat, *counts) for seat, counts in enumerate(zip(games, wins, strict=True)))

    def _faults(self, bot: Version) -> tuple[FaultLine, ...]:
        _, games = self._store.games.search(
            self.matches(bot), lost=False, faulted=True, skip=0, limit=FAULTS_SHOWN
        )
        faults = (fault for game in games for fault in GameLine.of(game).faults if fault.bot == bot)
        return tuple(faults)[:FAULTS_SHOWN]

"""All about one bot: its versions, its results by opponent and by seat, and its faults."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

from arena.record.identity import Version
from arena.report.figures import Json, column_sums, estimate_json
from arena.report.games import FaultLine, GameFilter, list_games
from arena.report.scope import chosen_bot, chosen_season, without_withdrawn
from arena.report.standings.standings import Row, Standings, head_to_head_json
from arena.stats.estimate import Estimate
from arena.stats.rates import HeadToHead, win_rate
from arena.store.entries import StoredVersion
from arena.store.store import Store

FAULTS_SHOWN = 50


@dataclass(frozen=True)
class VersionLine:
    row: Row
    digest: str
    submitted: datetime

    def to_dict(self) -> Json:
        return self.row.to_dict() | {
            "digest": self.digest,
            "submitted": self.submitted.isoformat(timespec="seconds"),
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
    """It holds nothing private. All but `versions` is about the version in `row`."""

    row: Row
    versions: tuple[VersionLine, ...]
    """Newest first."""
    opponents: tuple[tuple[Version, HeadToHead], ...]
    """In the order of the standings."""
    seats: tuple[SeatLine, ...]
    faults: tuple[FaultLine, ...]
    """The first `FAULTS_SHOWN`. `row.figures.faults` counts them all."""

    def to_dict(self) -> Json:
        return self.row.to_dict() | {
            "versions": [version.to_dict() for version in self.versions],
            "opponents": [
                {"opponent": other.name, "version": other.number, **head_to_head_json(results)}
                for other, results in self.opponents
            ],
            "seats": [seat.to_dict() for seat in self.seats],
            "fault_list": [fault.to_dict() for fault in self.faults],
        }


def bot_page(store: Store, standings: Standings, name: str) -> BotPage:
    """`name` may be `NAME@2`. The standings are passed in, so that many pages can share one fit."""
    entry, number = chosen_bot(store, name)
    everyone = (*standings.rows, *standings.other_versions, *standings.absent)
    own = {row.bot.number: row for row in everyone if row.bot.name == entry.name}

    def row_of(number: int) -> Row:
        bot = Version(entry.name, number)
        return own.get(number) or replace(Row.idle(bot), team=entry.team, status=entry.status)

    row = row_of(next(iter(own), entry.playing) if number is None else number)
    met = standings.head_to_head
    return BotPage(
        row=row,
        versions=tuple(_version_line(row_of(each.number), each) for each in reversed(entry.versions)),
        opponents=tuple(
            (other.bot, met[row.bot, other.bot]) for other in everyone if (row.bot, other.bot) in met
        ),
        seats=_seats(store, standings, row.bot),
        faults=_faults(store, standings, row.bot) if any(row.figures.faults) else (),
    )


def _version_line(row: Row, submission: StoredVersion) -> VersionLine:
    return VersionLine(row, submission.digest, datetime.fromtimestamp(submission.submitted, UTC))


def _seats(store: Store, standings: Standings, bot: Version) -> tuple[SeatLine, ...]:
    season = chosen_season(store, standings.season)
    matches = without_withdrawn(store.matches.of(season), store.entries.all()) if season else []
    held = [(match.tally, at) for match in matches for at, each in enumerate(match.key.lineup) if each == bot]
    games = column_sums(tally.seat_games[at] for tally, at in held)
    wins = column_sums(tally.seat_wins[at] for tally, at in held)
    return tuple(SeatLine(seat, *counts) for seat, counts in enumerate(zip(games, wins, strict=True)))


def _faults(store: Store, standings: Standings, bot: Version) -> tuple[FaultLine, ...]:
    found = list_games(store, GameFilter(str(bot), fault=True, season=standings.season), size=FAULTS_SHOWN)
    return tuple(fault for game in found.games for fault in game.faults if fault.bot == bot)[:FAULTS_SHOWN]

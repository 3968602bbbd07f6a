"""Matches, each with the totals of its games."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

from arena.record.identity import MatchKey, Version, match_tag
from arena.stats.tally import Tally
from arena.store.database import DamagedStore, Database
from arena.store.names import Names, read_names
from arena.store.seasons import Season
from arena.store.spans import Spans
from arena.text import printable


@dataclass(frozen=True)
class StoredMatch:
    """A match as it stood when it was read. Bots are named by their position in the line-up."""

    id: int
    tag: str
    season: int
    key: MatchKey
    stored: Spans
    """The numbers of its games."""
    tally: Tally
    seconds: float
    """The time that workers have spent playing it."""
    wall_clock: bool
    """Whether a bot was ever charged plain wall time in it."""
    failures: Mapping[int, int]
    given_up: Mapping[int, str]
    voided: str | None
    """The reason why it no longer counts."""
    shown: tuple[Version, ...]
    """The key's line-up, under the names that are shown."""

    @property
    def title(self) -> str:
        return f"match {self.tag} ({' v '.join(bot.brief for bot in self.shown)})"


class Matches:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._decoded: dict[int, tuple[object, StoredMatch]] = {}
        self._names = Names({})
        """Those that the decoded matches show."""

    def all(self) -> list[StoredMatch]:
        """Those of every season, voided ones too, oldest first."""
        return self._select("1")

    def of(self, season: Season, *, voided: bool = False) -> list[StoredMatch]:
        """The season's matches that count, or else its voided ones. Oldest first."""
        return self._select("season = ? AND (voided IS NOT NULL) = ?", season.number, voided)

    def tagged(self, tag: str) -> StoredMatch | None:
        return self._one("tag = ?", tag)

    def refreshed(self, match: StoredMatch) -> StoredMatch:
        if found := self._one("id = ?", match.id):
            return found
        raise DamagedStore(self._database.path, f"match {match.tag} is missing")

    def begin(self, season: Season, key: MatchKey) -> StoredMatch:
        """The season's match with this key, which is started if there is none that counts."""
        which = ("season = ? AND key = ? AND voided IS NULL", season.number, key.text)
        with self._database.transaction():
            if known := self._one(*which):
                return known
            self._database.write(
                "INSERT INTO matches (tag, season, key, stored, tally) VALUES (?, ?, ?, ?, ?)",
                free_tag(key, self.tagged),
                *(season.number, key.text, Spans().to_text(), Tally.empty(len(key.lineup)).to_bytes()),
            )
            return self.begin(season, key)

    def update(self, match: StoredMatch) -> None:
        """Only for use in the transaction that read the match, and that stores the games counted in it."""
        self._database.write(
            """UPDATE matches SET stored = ?, tally = ?, seconds = ?, wall_clock = ?, failures = ?,
               given_up = ? WHERE id = ?""",
            *(match.stored.to_text(), match.tally.to_bytes(), match.seconds, match.wall_clock),
            *(json.dumps(list(match.failures.items())), json.dumps(list(match.given_up.items())), match.id),
        )

    def void(self, match: StoredMatch, reason: str) -> None:
        """Keep the match stored but out of the results, so that it is played again."""
        self._database.write("UPDATE matches SET voided = ? WHERE id = ?", printable(reason), match.id)

    def _one(self, condition: str, *values: object) -> StoredMatch | None:
        """It is not cached, or a run of weeks would keep every match that it has touched."""
        rows = self._database.rows(f"SELECT * FROM matches WHERE {condition}", *values)
        with self._database.decoding("a match"):
            return _match(rows[0], read_names(self._database)) if rows else None

    def _select(self, condition: str, *values: object) -> list[StoredMatch]:
        rows = self._database.rows(f"SELECT * FROM matches WHERE {condition} ORDER BY id", *values)
        if (names := read_names(self._database)) != self._names:
            self._decoded, self._names = {}, names
        with self._database.decoding("a match"):
            return [self._decode(row) for row in rows]

    def _decode(self, row: Any) -> StoredMatch:
        """A page for each bot reads every match again, and to decode one costs far more than to read it."""
        known = self._decoded.get(row[0])
        if known is None or known[0] != row:
            known = self._decoded[row[0]] = (row, _match(row, self._names))
        return known[1]


def free_tag(key: MatchKey, is_taken: Callable[[str], object]) -> str:
    """The tag that a new match with this key gets."""
    return next(tag for salt in count() if not is_taken(tag := match_tag(key.text, salt)))


def _match(row: Any, names: Names) -> StoredMatch:
    number, tag, season, text, stored, tally, seconds, wall_clock, failures, given_up, voided = row
    key = MatchKey.parse(text)
    return StoredMatch(
        id=number,
        tag=tag,
        season=season,
        key=key,
        stored=Spans.from_text(stored),
        tally=Tally.from_bytes(tally),
        seconds=seconds,
        wall_clock=bool(wall_clock),
        failures=_by_position(failures),
        given_up=_by_position(given_up),
        voided=voided,
        shown=names.bots(key.lineup),
    )


def _by_position(pairs: str) -> dict[int, Any]:
    return {} if pairs == "[]" else dict(json.loads(pairs))

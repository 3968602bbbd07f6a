"""Whether a store's tables agree with their checksums and with each other. No game is read here."""

import hashlib
from collections.abc import Iterator
from typing import NamedTuple

from arena.record.identity import Version
from arena.stats.tally import Tally
from arena.store.database import DamagedStore, Database
from arena.store.entries import Entries, EntryStatus
from arena.store.matches import Matches, StoredMatch, free_tag
from arena.store.seals import SEALED
from arena.store.seasons import Seasons
from arena.store.spans import Spans
from arena.text import is_erased, plural


class Flaw(NamedTuple):
    where: str
    what: str


class Soundness:
    """Each check yields what is wrong. It raises DamagedStore if it cannot read on."""

    def __init__(self, database: Database, entries: Entries, seasons: Seasons, matches: Matches) -> None:
        self._database = database
        self._entries = entries
        self._seasons = seasons
        self._matches = matches

    def require(self, *, thorough: bool) -> None:
        """Raises DamagedStore at the first flaw. Sealed tables are as we wrote them, which is enough."""
        checks = [self._seals() if self._database.sealed else self._meaning(), self._package_rows()]
        checks += [self._archives(), self._game_rows()] * thorough
        with self._database.transaction(write=False):
            for flaw in (flaw for check in checks for flaw in check):
                raise DamagedStore(self._database.path, f"{flaw.where}: {flaw.what}")

    def flaws(self) -> Iterator[Flaw]:
        """All of them. Call it in a snapshot."""
        yield from self._seals() if self._database.sealed else ()
        yield from self._meaning()
        yield from self._package_rows()
        yield from self._archives()
        yield from self._game_rows()
        if self._database.value("SELECT count(*) FROM bests WHERE match NOT IN (SELECT id FROM matches)"):
            yield Flaw("the highlights", "some belong to no stored match")

    def _seals(self) -> Iterator[Flaw]:
        for table in self._database.broken_seals():
            yield Flaw(f'the table "{table}"', "it does not match its checksum")

    def _meaning(self) -> Iterator[Flaw]:
        self._require_types()
        seats = {season.number: season.settings.seats for season in self._seasons.all()}
        if list(seats) != list(range(1, len(seats) + 1)):
            yield Flaw("the seasons", "one is missing")
        if self._database.rows("SELECT season FROM ladder") not in (
            [(number,)] for number in seats or [None]
        ):
            yield Flaw("the ladder", "its current season is missing")
        for table in ("versions", "refusals"):
            query = f"SELECT DISTINCT name FROM {table} WHERE name NOT IN (SELECT name FROM entries)"
            for (name,) in self._database.rows(query):
                yield Flaw(name, f"it has {table}, but its entry is missing")
        yield from self._versions()
        yield from self._keys(seats)

    def _require_types(self) -> None:
        """SQLite lets any column hold anything."""
        for table in SEALED:
            for _, column, kind, *_ in self._database.rows(f"PRAGMA main.table_info({table})"):
                query = f"SELECT 1 FROM main.{table} WHERE typeof({column}) NOT IN (?, 'null') LIMIT 1"
                if self._database.value(query, kind.lower()):
                    raise DamagedStore(self._database.path, f"{table}.{column} has a value of the wrong type")

    def _versions(self) -> Iterator[Flaw]:
        for entry in self._entries.all():
            numbers = [version.number for version in entry.versions]
            in_play = entry.status in (EntryStatus.ACTIVE, EntryStatus.BENCHED)
            if numbers != list(range(1, len(numbers) + 1)) or (in_play and entry.playing not in numbers):
                yield Flaw(entry.shown, "one of its versions is missing")

    def _keys(self, seats: dict[int, int]) -> Iterator[Flaw]:
        versions = set(self._database.rows("SELECT name, number FROM versions"))
        texts = dict(self._database.rows("SELECT id, key FROM matches"))
        tags: set[str] = set()
        for match in self._matches.all():
            with self._database.decoding(f"match {match.tag}"):
                _check_form(match, texts[match.id])
            if seats.get(match.season) != len(match.key.lineup):
                raise DamagedStore(self._database.path, f"match {match.tag} does not fit its season")
            if match.tag != free_tag(match.key, tags.__contains__):
                yield Flaw(match.title, "its tag does not follow from its key")
            tags.add(match.tag)
            for bot, shown in zip(match.key.lineup, match.shown, strict=True):
                if bot not in versions and not is_erased(bot.name):
                    yield Flaw(match.title, f"{shown} is not stored")

    def _package_rows(self) -> Iterator[Flaw]:
        query = "SELECT name, number FROM versions WHERE package NOT IN (SELECT id FROM packages)"
        for row in self._database.rows(query):
            yield Flaw(str(self._entries.names().bot(Version(*row))), "its files are missing")

    def _archives(self) -> Iterator[Flaw]:
        """The hash covers the pinned requirements too, which a version's own digest leaves out."""
        for (package,) in self._database.rows("SELECT id FROM packages"):
            ((stated, archive),) = self._database.rows(
                "SELECT hash, archive FROM packages WHERE id = ?", package
            )
            if not isinstance(archive, bytes) or hashlib.sha256(archive).digest() != stated:
                for row in self._database.rows(
                    "SELECT name, number FROM versions WHERE package = ?", package
                ):
                    yield changed_files(self._entries.names().bot(Version(*row)))

    def _game_rows(self) -> Iterator[Flaw]:
        query = "SELECT match, count(*), total(number), total(record) FROM games GROUP BY match"
        by_match = {match: sums for match, *sums in self._database.rows(query)}
        games, _, linked = (sum(sums[at] for sums in by_match.values()) for at in range(3))
        for match, tag, text in self._database.rows("SELECT id, tag, stored FROM matches"):
            found, numbers, _ = by_match.pop(match, (0, 0, 0))
            with self._database.decoding(f"match {tag}"):
                stored = Spans.from_text(text)
                counted, total = len(stored), stored.total
            if (found, numbers) != (counted, total):
                what = f"its stored games ({found:,}) differ from those it counted ({counted:,})"
                yield Flaw(f"match {tag}", what)
        if over := sum(found for found, *_ in by_match.values()):
            yield Flaw("the matches", f"one is missing, which leaves {plural(over, 'game')} over")
        # Records are numbered from 1 without a gap, and each belongs to one game.
        kept = [self._database.value(f"SELECT {what} FROM records") or 0 for what in ("count(*)", "max(id)")]
        if kept != [games, games] or linked != games * (games + 1) // 2:
            yield Flaw("the games", "they do not have one record each")


def changed_files(version: Version) -> Flaw:
    return Flaw(str(version), "its files do not match the hash from their submission")


def _check_form(match: StoredMatch, key_text: str) -> None:
    """Raises ValueError unless each part that is stored as JSON has the shape that we write."""
    key, seats, edges = match.key, len(match.key.lineup), match.stored.edges
    counts = (key.stage, key.meeting, *(bot.number for bot in key.lineup), *edges, *match.failures.values())
    if not (
        key.text == key_text
        and all(type(count) is int and count >= 0 for count in counts)
        and all(type(text) is str for text in (*(bot.name for bot in key.lineup), *match.given_up.values()))
        and (len(edges) % 2, list(edges)) == (0, sorted(set(edges)))
        and {*match.failures, *match.given_up} <= set(range(seats))
        and (match.tally.seats, _shape(match.tally)) == (seats, _shape(Tally.empty(seats)))
    ):
        raise ValueError("the match is damaged")


def _shape(tally: Tally) -> list[int | None]:
    return [len(value) if isinstance(value, tuple) else None for value in vars(tally).values()]

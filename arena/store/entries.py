"""Who is on the ladder, and every version that they have submitted."""

import difflib
import hashlib
import json
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from arena.bots.package import Package
from arena.errors import InputError
from arena.store.database import Database
from arena.store.names import Names, read_names
from arena.text import folded, printable


class EntryStatus(StrEnum):
    ACTIVE = "active"
    WITHDRAWN = "withdrawn"
    BENCHED = "benched"
    REFUSED = "refused"
    """No submission has been accepted yet."""


@dataclass(frozen=True)
class StoredVersion:
    number: int
    digest: str
    submitted: float
    """In seconds since 1970, as is every stored moment."""
    late: bool = False
    after_results: bool = False
    """Whether it was submitted after a report, a site or an export had shown shared deals."""


@dataclass(frozen=True)
class Refusal:
    reason: str
    digest: str | None
    submitted: float


class Qualification(NamedTuple):
    """It was at this rank in the `top` of the ladder file `source`."""

    source: str
    top: int
    rank: int


class Student(NamedTuple):
    """Who an entrant is in a course system."""

    system: str
    """One of moodle, canvas, blackboard, gradescope and github."""
    id: str
    """The system's own, such as Moodle's participant number or Canvas's user id."""


def headline(reason: str) -> str:
    """The first line of a reason, which anyone may see. The rest may quote the bot, and is its author's."""
    return reason.partition("\n")[0]


@dataclass(frozen=True)
class Entry:
    name: str
    """Its first name, which is the key of its games for good. Show `shown`."""
    team: str | None
    status: EntryStatus
    reason: str
    """Why it has that status. It is empty for an active bot."""
    listed: bool
    """Whether it comes from the ladder file's `bots`, not from `arena submit`."""
    columns: tuple[tuple[str, str], ...]
    """The roster's further columns, as headings with values, in the roster's order."""
    versions: tuple[StoredVersion, ...]
    """Oldest first."""
    origin: Qualification | None = None
    earlier: int | None = None
    """The version that plays, if that is not the newest."""
    renamed: str | None = None
    student: Student | None = None

    @property
    def shown(self) -> str:
        return self.renamed or self.name

    @property
    def playing(self) -> int:
        """The number of the version that plays, or 0 if there is none."""
        return self.earlier or self.latest

    @property
    def latest(self) -> int:
        """The newest version's number, or 0 if there is none."""
        return len(self.versions)

    def version_with(self, digest: str | None) -> int | None:
        """The number of the version that has these files, if there is one.

        A store of format 1 may have several. Only one is ever given, so that nobody can pick the luckiest.
        """
        numbers = [version.number for version in self.versions if version.digest == digest]
        return self.playing if self.playing in numbers else max(numbers, default=None)


def names_of(entries: Iterable[Entry]) -> Names:
    return Names({entry.name: entry.renamed for entry in entries if entry.renamed})


class Entries:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Entry]:
        """In the order in which they first came."""
        return self._select(None)

    def find(self, name: str) -> Entry | None:
        """By its key."""
        return next(iter(self._select(name)), None)

    def named(self, name: str) -> Entry:
        """As `called`, but it raises InputError if there is none."""
        if entry := self.called(name):
            return entry
        names = {entry.shown.casefold(): entry.shown for entry in self.all()}
        close = difflib.get_close_matches(folded(name), names, n=1)
        hint = f'Did you mean "{names[close[0]]}"?' if close else "`arena standings` lists the bots."
        raise InputError(f'no bot on this ladder is named "{name}". {hint}')

    def called(self, name: str) -> Entry | None:
        """The entry that a user means: by its shown name or its key, in whatever letter case and spacing."""
        if entry := self.find(name):
            return entry
        typed = folded(name)
        return next((e for e in self.all() if typed in (e.shown.casefold(), e.name.casefold())), None)

    def names(self) -> Names:
        return read_names(self._database)

    def set_shown(self, name: str, shown: str) -> None:
        """The caller makes sure that no other entry is `called` so."""
        self._database.write("UPDATE entries SET shown = nullif(?, name) WHERE name = ?", shown, name)

    def submit(
        self, name: str, package: Package, *, listed: bool = False, when: float | None = None
    ) -> tuple[int, bool]:
        """Make the entry active with these files. Gives their version's number, and whether it is new.

        Files that it has had before are that version again, so that a rating cannot be rolled twice.
        """
        with self._database.transaction():
            entry = self._get_or_create(name)
            known = entry.version_with(package.digest)
            if not known:
                when = when or time.time()
                version = (name, entry.latest + 1, package.digest, when, self._keep(package.archive))
                after_results = self._database.value("SELECT count(*) > 0 FROM seasons WHERE disclosed")
                statement = "INSERT INTO versions VALUES (?, ?, ?, ?, ?, 0, ?)"
                self._database.write(statement, *version, after_results)
            earlier = None if known == entry.latest else known
            statement = "UPDATE entries SET listed = ?, version = ? WHERE name = ?"
            self._database.write(statement, listed, earlier, name)
            self.set_status(name, EntryStatus.ACTIVE)
            return known or entry.latest + 1, not known

    def refuse(self, name: str, reason: str, digest: str | None = None, when: float | None = None) -> None:
        """Record a refused submission. An earlier accepted version keeps playing."""
        with self._database.transaction():
            self.expect(name, reason)
            refusal = (name, printable(reason), digest, when or time.time())
            self._database.write("INSERT INTO refusals VALUES (?, ?, ?, ?)", *refusal)

    def expect(self, name: str, reason: str) -> None:
        """Make sure that there is an entry. While it has no version, `reason` says why."""
        with self._database.transaction():
            if not self._get_or_create(name).versions:
                self.set_status(name, EntryStatus.REFUSED, reason)

    def refusals(self, name: str) -> list[Refusal]:
        query = "SELECT reason, digest, submitted FROM refusals WHERE name = ? ORDER BY rowid"
        return [Refusal(*row) for row in self._database.rows(query, name)]

    def set_status(self, name: str, status: EntryStatus, reason: str = "") -> None:
        statement = "UPDATE entries SET status = ?, reason = ? WHERE name = ?"
        self._database.write(statement, status.value, printable(reason), name)

    def set_team(self, name: str, team: str | None) -> None:
        self._database.write("UPDATE entries SET team = ? WHERE name = ?", team, name)

    def set_columns(self, name: str, columns: Mapping[str, str]) -> None:
        statement = "UPDATE entries SET columns = ? WHERE name = ?"
        self._database.write(statement, json.dumps(list(columns.items())), name)

    def set_origin(self, name: str, origin: Qualification | None) -> None:
        statement = "UPDATE entries SET origin = ? WHERE name = ?"
        self._database.write(statement, json.dumps(origin) if origin else None, name)

    def set_student(self, name: str, student: Student | None) -> None:
        statement = "UPDATE entries SET student = ? WHERE name = ?"
        self._database.write(statement, json.dumps(student) if student else None, name)

    def set_late(self, name: str, version: int, late: bool) -> None:
        statement = "UPDATE versions SET late = ? WHERE name = ? AND number = ?"
        self._database.write(statement, late, name, version)

    def package(self, name: str, version: int | None = None) -> Package:
        """The files of a version: the one that plays, unless another is given."""
        entry = self.named(name)
        number = entry.playing if version is None else version
        if not 1 <= number <= entry.latest:
            if not entry.latest:
                raise InputError(f'"{entry.shown}" has no version. No submission was accepted.')
            raise InputError(f'"{entry.shown}" has no version {number}. Its latest is {entry.latest}.')
        query = """SELECT digest, archive FROM versions JOIN packages ON packages.id = package
                   WHERE name = ? AND number = ?"""
        with self._database.decoding(f"version {number} of {entry.shown}"):
            ((digest, archive),) = self._database.rows(query, entry.name, number)
        return Package(digest=digest, archive=archive)

    @property
    def closed(self) -> bool:
        """Whether the ladder takes no more submissions."""
        return bool(self._database.value("SELECT closed FROM ladder"))

    def set_closed(self, closed: bool) -> None:
        self._database.write("UPDATE ladder SET closed = ?", closed)

    def _get_or_create(self, name: str) -> Entry:
        statement = """INSERT OR IGNORE INTO entries (name, status, reason, listed, columns)
                       VALUES (?, ?, '', 0, '[]')"""
        self._database.write(statement, name, EntryStatus.REFUSED.value)
        return self._select(name)[0]

    def _keep(self, archive: bytes) -> int:
        content = hashlib.sha256(archive).digest()
        self._database.write("INSERT OR IGNORE INTO packages VALUES (NULL, ?, ?)", content, archive)
        return int(self._database.value("SELECT id FROM packages WHERE hash = ?", content))

    def _select(self, only: str | None) -> list[Entry]:
        where, values = ("", ()) if only is None else ("WHERE name = ?", (only,))
        versions = defaultdict(list)
        with self._database.transaction(write=False), self._database.decoding("an entry"):
            query = f"""SELECT name, number, digest, submitted, late, after_results FROM versions
                        {where} ORDER BY name, number"""
            for name, number, digest, submitted, *flags in self._database.rows(query, *values):
                versions[name].append(StoredVersion(number, digest, submitted, *map(bool, flags)))
            query = """SELECT name, team, status, reason, listed, columns, origin, version, shown, student
                       FROM entries"""
            rows = self._database.rows(f"{query} {where} ORDER BY id", *values)
            return [
                Entry(
                    *(name, team, EntryStatus(status), reason, bool(listed), _pairs(columns)),
                    tuple(versions[name]),
                    Qualification(*json.loads(origin)) if origin else None,
                    earlier,
                    shown,
                    Student(*json.loads(student)) if student else None,
                )
                for name, team, status, reason, listed, columns, origin, earlier, shown, student in rows
            ]


def _pairs(columns: str) -> tuple[tuple[str, str], ...]:
    return tuple((heading, value) for heading, value in json.loads(columns))

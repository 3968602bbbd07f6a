"""The SQLite file: making it, opening it without harm, and putting its failures into words."""

import os
import re
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from arena.config.new_files import check_space
from arena.errors import ArenaError, InputError, MachineError
from arena.store import migration, schema, seals

_BUSY_TIMEOUT = 60.0
"""The seconds that one writer waits for another."""
_CHECKED_WHOLE = 16 * 2**20
"""A reader checks every page of a file up to this size. In a larger one it finds damage as it meets it."""
_CHECKPOINT_SHARE = 0.03
"""Of a writer's time, at most, for keeping the main file current."""
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR}


class DamagedStore(ArenaError):
    def __init__(self, path: Path, symptom: str) -> None:
        super().__init__(
            f"{path} is damaged ({symptom}), and was not changed. "
            "Bring up a backup in an empty folder with `arena restore FILE`, or move it away to start again."
        )
        self.symptom = symptom


class Database:
    """SQLite commits to a write-ahead log beside the main file, and a checkpoint copies that into the file.

    We checkpoint as soon as we can, so that the main file is whole by itself however a command ends.
    """

    def __init__(self, path: Path, connection: sqlite3.Connection, *, exists: bool = True) -> None:
        self.path = path
        self.exists = exists
        self.sealed = True
        """False for format 1, which has no checksums of its tables."""
        self.checked_whole = False
        self._connection = connection
        self._quick = False
        self._log_has_more = False
        self._next_checkpoint = 0.0

    @classmethod
    def for_reading(cls, path: Path, *, thorough: bool = False, quick: bool = False) -> Self:
        """A connection that cannot write. A missing file reads as an empty store.

        A `quick` one checks no page, and leaves the write-ahead log to others.
        """
        exists = path.exists()
        with explained(path):
            database = cls(path, _connect_to_read(path) if exists else _connect_to_nothing(), exists=exists)
        with database.closed_on_failure(), explained(path):
            database._quick = quick
            small = exists and not quick and path.stat().st_size <= _CHECKED_WHOLE
            database.checked_whole = exists and (thorough or small)
            with database.transaction(write=False):
                found = database._examine(thorough=database.checked_whole)
                database.sealed = found > 1
                if found < schema.FORMAT:
                    migration.show_as_current(database._connection)
            database._connection.execute("PRAGMA query_only = ON")
        return database

    @classmethod
    def for_writing(cls, path: Path, before_migrating: Callable[[], None]) -> Self:
        """Check the store as a reader first. `before_migrating` may raise, to leave an older one as it is."""
        if not path.exists():
            try:
                _create(path)
            except OSError as error:
                check_space(path, error)
                raise
        with explained(path):
            connection = _connect(path, "mode=rw")
        database = cls(path, connection)
        with database.closed_on_failure(), explained(path):
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute(f"PRAGMA journal_size_limit = {8 * 2**20}")
            if migration.format_of(connection) != schema.FORMAT:
                connection.execute("BEGIN IMMEDIATE")
                if database._examine(thorough=False) < schema.FORMAT:  # unless a rival was quicker
                    before_migrating()
                    migration.migrate(connection)
                connection.execute("COMMIT")
                database._log_has_more = True
            seals.watch(connection)
        return database

    @contextmanager
    def closed_on_failure(self) -> Iterator[None]:
        """With no checkpoint, so that a store that is refused stays as it was."""
        try:
            yield
        except BaseException:
            self._connection.close()
            raise

    def close(self) -> None:
        """The last to close takes the log into the main file. A read-only connection cannot do that."""
        self._connection.close()
        if self.exists and not self._quick and _log_of(self.path).exists():
            with suppress(sqlite3.Error), closing(_connect(self.path, "mode=rw")) as connection:
                _checkpoint(connection)

    def copy_to(self, path: Path) -> None:
        copy_database(self._connection, path)

    def broken_seals(self) -> list[str]:
        with explained(self.path):
            return seals.broken(self._connection)

    def rows(self, query: str, *values: object) -> list[Any]:
        with explained(self.path):
            return self._connection.execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None if there is no row."""
        rows = self.rows(query, *values)
        return rows[0][0] if rows else None

    def write(self, statement: str, *values: object) -> None:
        with self.transaction():
            self.rows(statement, *values)

    def write_many(self, statement: str, rows: Sequence[Sequence[object]]) -> None:
        with self.transaction(), explained(self.path):
            self._connection.executemany(statement, rows)

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[None]:
        """All or nothing, on one state of the store. Inside another transaction it is part of that one."""
        if self._connection.in_transaction:
            yield
            return
        changes = self._connection.total_changes
        try:
            self.rows("BEGIN IMMEDIATE" if write else "BEGIN")
            yield
            if self._connection.total_changes != changes:
                with explained(self.path):
                    seals.update(self._connection)
                self._log_has_more = True
            self.rows("COMMIT")
        finally:
            # If even this fails, the unfinished pages in the log are ignored by whoever opens it next.
            with suppress(sqlite3.Error):
                self._connection.rollback()
        self._checkpoint_if_due()

    @contextmanager
    def decoding(self, what: str) -> Iterator[None]:
        """Reports a value that cannot be decoded as damage, even if SQLite found none."""
        try:
            yield
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
            raise DamagedStore(self.path, f"{what} cannot be read") from error

    @contextmanager
    def adding(self, what: str) -> Iterator[None]:
        """Reports it as damage if rows that are known to be new clash with stored ones."""
        try:
            yield
        except sqlite3.IntegrityError as error:
            raise DamagedStore(self.path, f"stray rows are in the way of {what}") from error

    def _checkpoint_if_due(self) -> None:
        """One that is put off or held up follows any later transaction, such as a waiting run's next look."""
        if self._log_has_more and (began := time.monotonic()) >= self._next_checkpoint:
            with suppress(sqlite3.Error):  # the commit stands, in the log
                self._log_has_more = not _checkpoint(self._connection)
            self._next_checkpoint = began + min(1.0, (time.monotonic() - began) / _CHECKPOINT_SHARE)

    def _examine(self, *, thorough: bool) -> int:
        """The file's format, if it is a sound store that we can read."""
        if not self.value("PRAGMA page_count"):
            raise DamagedStore(self.path, "it is empty")
        if self.value("PRAGMA application_id") != schema.APPLICATION_ID:
            raise ArenaError(
                f"{self.path} is not an arena store, and was not changed. Move it away to start again."
            )
        found: int = self.value("PRAGMA user_version")
        if found > schema.FORMAT:
            raise ArenaError(
                f"{self.path} was written by a newer version of arena (format {found}; this one reads up to "
                f"{schema.FORMAT}), and was not changed. Upgrade arena to use it."
            )
        if found < 1 or (thorough and self.value("PRAGMA quick_check(1)") != "ok"):
            raise DamagedStore(self.path, "it fails SQLite's check")
        return found


def copy_database(connection: sqlite3.Connection, path: Path) -> None:
    """One state of it, in its own format, as a new file. Writers go on meanwhile."""
    with explained(path), closing(sqlite3.connect(path)) as copy:
        copy.execute("PRAGMA synchronous = OFF")  # it is only a step on the way to a backup
        connection.backup(copy)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except UnicodeEncodeError as error:
        raise InputError(f"{error.object!r} is not valid text. Write it in UTF-8.") from error
    except UnicodeDecodeError as error:
        raise DamagedStore(path, "its tables cannot be read") from error
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise  # a mistake of ours, which the file is not to be blamed for
    except sqlite3.Error as error:
        raise _failure(path, error) from error


def _failure(path: Path, error: sqlite3.Error) -> ArenaError:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    if code in _DAMAGE:
        return DamagedStore(path, str(error))
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        advice = "The disk is full or failing. No stored data is lost. Free some space, and try again."
        if _log_of(path).exists():
            advice += f" Until then, {_log_of(path).name} is part of the store: keep the two together."
    elif code == sqlite3.SQLITE_BUSY:
        advice = "Another program has locked it. Close that, and try again."
    else:
        advice = "Check that you can read and write the file and its folder."
    return MachineError(f"{path}: {error}. {advice}")


def _log_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def _checkpoint(connection: sqlite3.Connection) -> bool:
    """Whether the log is now empty. It does not wait for a reader that still needs an earlier state."""
    connection.execute("PRAGMA busy_timeout = 0")
    try:
        return not connection.execute("PRAGMA main.wal_checkpoint(TRUNCATE)").fetchall()[0][0]
    finally:
        connection.execute(f"PRAGMA busy_timeout = {_BUSY_TIMEOUT * 1000:.0f}")


def _connect(path: Path, options: str) -> sqlite3.Connection:
    # SQLite takes no host, so a path on a Windows share goes after an empty one.
    address = re.sub("^file://(?!/)", "file:////", path.absolute().as_uri())
    connection = sqlite3.connect(
        f"{address}?{options}",
        uri=True,
        timeout=_BUSY_TIMEOUT,
        isolation_level=None,
        check_same_thread=False,
    )
    connection.execute("PRAGMA temp_store = MEMORY")
    return connection


def _connect_to_read(path: Path) -> sqlite3.Connection:
    """SQLite keeps a write-ahead log beside an open file, even for a reader.

    A read-only connection leaves a log of its own making behind, and any other takes a log that it finds
    into the file as it closes, even if the store is refused. So the mode depends on whether there is one.
    """
    if _log_of(path).exists():
        return _connect(path, "mode=ro")
    return _connect(path, "mode=rw" if os.access(path.parent, os.W_OK) else "immutable=1")


def _connect_to_nothing() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    migration.fill(connection)
    return connection


def _create(path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it, since it holds the seed."""
    path.parent.mkdir(mode=0o700, exist_ok=True)
    (path.parent / ".gitignore").write_text("*\n")
    with tempfile.TemporaryDirectory(dir=path.parent) as folder, explained(path):
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        with closing(_connect(draft, "mode=rw")) as connection:
            connection.execute("PRAGMA page_size = 8192")
            migration.fill(connection)
            connection.execute("PRAGMA journal_mode = WAL")
        try:
            os.link(draft, path)  # unlike a rename, it never replaces a store that a rival has just made
        except OSError:
            if not path.exists():  # a file system without hard links
                draft.rename(path)

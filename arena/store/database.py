"""The SQLite file: making it, opening it without harm, and putting its failures into words."""

import os
import secrets
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from arena.errors import ArenaError, InputError, MachineError
from arena.store import schema

_BUSY_TIMEOUT = 60.0
"""The seconds that one writer waits for another."""
_CHECKED_WHOLE = 16 * 2**20
"""A reader checks every page of a file up to this size. In a larger one it finds damage as it meets it."""
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR}


class DamagedStore(ArenaError):
    def __init__(self, path: Path, symptom: str) -> None:
        super().__init__(
            f"{path} is damaged ({symptom}), and was not changed. "
            "Restore it from a backup, or move it away to start again."
        )


class Database:
    def __init__(self, path: Path, connection: sqlite3.Connection, *, exists: bool = True) -> None:
        self.path = path
        self.exists = exists
        self._connection = connection

    @classmethod
    def for_reading(cls, path: Path, *, thorough: bool = False) -> Self:
        """A connection that cannot write. A missing file reads as an empty store."""
        if not path.exists():
            return cls._in_memory(path, None)
        with _explained(path):
            database = cls(path, _connect_to_read(path))
        try:
            found = database._examine(thorough=thorough or path.stat().st_size <= _CHECKED_WHOLE)
        except BaseException:
            database.close()
            raise
        if found == schema.FORMAT:
            return database
        with closing(database):
            return cls._in_memory(path, database._connection)

    @classmethod
    def for_writing(cls, path: Path) -> Self:
        if not path.exists():
            _create(path)
        cls.for_reading(path, thorough=True).close()
        with _explained(path):
            connection = _connect(path, "mode=rw")
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute(f"PRAGMA journal_size_limit = {8 * 2**20}")
            _migrate(connection)
        return cls(path, connection)

    @classmethod
    def _in_memory(cls, path: Path, older: sqlite3.Connection | None) -> Self:
        """An empty store, or an older one brought up to date without a change to its file."""
        with _explained(path):
            connection = sqlite3.connect("", isolation_level=None, check_same_thread=False)
            if older:
                older.backup(connection)
                _migrate(connection)
            else:
                _fill(connection)
            connection.execute("PRAGMA query_only = ON")
        return cls(path, connection, exists=older is not None)

    def close(self) -> None:
        self._connection.close()

    def rows(self, query: str, *values: object) -> list[Any]:
        with _explained(self.path):
            return self._connection.execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None if there is no row."""
        rows = self.rows(query, *values)
        return rows[0][0] if rows else None

    def write(self, statement: str, *values: object) -> None:
        self.rows(statement, *values)

    def write_many(self, statement: str, rows: Sequence[Sequence[object]]) -> None:
        with _explained(self.path):
            self._connection.executemany(statement, rows)

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[None]:
        """All or nothing, on one state of the store. Inside another transaction it is part of that one."""
        if self._connection.in_transaction:
            yield
            return
        self.write("BEGIN IMMEDIATE" if write else "BEGIN")
        try:
            yield
            self.write("COMMIT")
        finally:
            # If even this fails, the unfinished pages in the log are ignored by whoever opens it next.
            with suppress(sqlite3.Error):
                self._connection.rollback()

    @contextmanager
    def decoding(self, what: str) -> Iterator[None]:
        """Reports a value that cannot be decoded as damage, even if SQLite found none."""
        try:
            yield
        except (ValueError, TypeError, LookupError) as error:
            raise DamagedStore(self.path, f"{what} cannot be read") from error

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


@contextmanager
def _explained(path: Path) -> Iterator[None]:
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
    elif code == sqlite3.SQLITE_BUSY:
        advice = "Another program has locked it. Close that, and try again."
    else:
        advice = "Check that you can read and write the file and its folder."
    return MachineError(f"{path}: {error}. {advice}")


def _connect(path: Path, options: str) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{path.absolute().as_uri()}?{options}",
        uri=True,
        timeout=_BUSY_TIMEOUT,
        isolation_level=None,
        check_same_thread=False,
    )


def _connect_to_read(path: Path) -> sqlite3.Connection:
    """SQLite keeps a write-ahead log beside an open file, even for a reader.

    A read-only connection leaves a log of its own making behind, and any other folds a log that it finds
    into the file as it closes. So the mode depends on whether there is one.
    """
    if Path(f"{path}-wal").exists():
        return _connect(path, "mode=ro")
    if not os.access(path.parent, os.W_OK):
        return _connect(path, "immutable=1")
    connection = _connect(path, "mode=rw")
    connection.execute("PRAGMA query_only = ON")
    return connection


def _create(path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it, since it holds the seed."""
    path.parent.mkdir(mode=0o700, exist_ok=True)
    (path.parent / ".gitignore").write_text("*\n")
    with tempfile.TemporaryDirectory(dir=path.parent) as folder, _explained(path):
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        with closing(_connect(draft, "mode=rw")) as connection:
            connection.execute("PRAGMA page_size = 8192")
            _fill(connection)
            connection.execute("PRAGMA journal_mode = WAL")
        try:
            os.link(draft, path)  # unlike a rename, it never replaces a store that a rival has just made
        except OSError:
            if not path.exists():  # a file system without hard links
                draft.rename(path)


def _fill(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
    _migrate(connection)
    connection.execute("INSERT INTO ladder (secret) VALUES (?)", [secrets.token_hex(32)])


def _migrate(connection: sqlite3.Connection) -> None:
    (found,) = connection.execute("PRAGMA user_version").fetchone()
    for version, step in enumerate(schema.STEPS[found:], found + 1):
        connection.executescript(f"BEGIN IMMEDIATE; {step}; PRAGMA user_version = {version}; COMMIT")

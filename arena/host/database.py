"""The host's own SQLite file. It is apart from the store, so that a receipt never waits for a game."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from arena.errors import ArenaError
from arena.store.database import copy_database, explained
from arena.store.location import store_path

FORMAT = 1
_BUSY_TIMEOUT = 60.0
_SCHEMA = """
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never used again, so that nobody inherits an erased one's work
    name TEXT NOT NULL UNIQUE,  -- of its entry in the store, which may not exist yet
    token BLOB UNIQUE,  -- its hash, or null once revoked
    until REAL,
    team TEXT,
    columns TEXT,
    student TEXT,  -- a course system, and its id for the entrant
    served REAL NOT NULL DEFAULT 0,  -- when its last check began
    practised REAL NOT NULL DEFAULT 0
);
CREATE TABLE sessions (
    hash BLOB PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    expires REAL NOT NULL
);
CREATE TABLE tasks (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    kind TEXT NOT NULL,
    received REAL NOT NULL,
    filename TEXT,
    sha256 TEXT,
    version INTEGER,
    disk INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'received',
    reason TEXT NOT NULL DEFAULT '',
    machine_fault INTEGER NOT NULL DEFAULT 0,
    retry_at REAL NOT NULL DEFAULT 0,
    digest TEXT,
    pins TEXT,  -- a hash of the requirements that it had fetched
    results TEXT NOT NULL DEFAULT '[]'
);
CREATE INDEX own_tasks ON tasks (account, received);
CREATE INDEX open_tasks ON tasks (number) WHERE state IN ('received', 'checking');
CREATE TABLE logs (
    task TEXT PRIMARY KEY REFERENCES tasks (id) ON DELETE CASCADE,
    log TEXT NOT NULL
);
CREATE TABLE replays (
    task TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    game TEXT NOT NULL,
    replay TEXT NOT NULL,
    PRIMARY KEY (task, game)
)
"""
_WRITER = threading.RLock()
"""Threads wait here in turn. In SQLite they would sleep and try again, which is slow in a rush."""


def host_folder(ladder: Path) -> Path:
    return store_path(ladder, "host")


def is_hosted(ladder: Path) -> bool:
    return (host_folder(ladder) / "host.sqlite").exists()


class HostDatabase:
    """A context manager, for one thread at a time. The ladder's store must exist."""

    def __init__(self, ladder: Path) -> None:
        self.path = host_folder(ladder) / "host.sqlite"
        self.uploads = host_folder(ladder) / "uploads"
        if not (self.path.exists() and self.uploads.exists()):
            self.path.parent.mkdir(mode=0o700, exist_ok=True)
            self.uploads.mkdir(exist_ok=True)
        with explained(self.path):
            self._connection = sqlite3.connect(
                self.path, timeout=_BUSY_TIMEOUT, isolation_level=None, check_same_thread=False
            )
        try:
            for setting in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
                self.rows(f"PRAGMA {setting}")
            if self.value("PRAGMA user_version") != FORMAT:
                self._create()
        except BaseException:
            self._connection.close()
            raise

    def rows(self, query: str, *values: object) -> list[Any]:
        with explained(self.path):
            return self._connection.execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        rows = self.rows(query, *values)
        return rows[0][0] if rows else None

    def write(self, statement: str, *values: object) -> None:
        with self.transaction():
            self.rows(statement, *values)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, and on the disk when it ends. Inside another one it is part of that."""
        if self._connection.in_transaction:
            yield
            return
        with _WRITER:
            try:
                self.rows("BEGIN IMMEDIATE")
                yield
                self.rows("COMMIT")
            finally:
                with suppress(sqlite3.Error):
                    self._connection.rollback()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Makes several reads see one state, and keeps no writer waiting."""
        self.rows("BEGIN")
        try:
            yield
        finally:
            self._connection.rollback()

    def copy_to(self, path: Path) -> None:
        copy_database(self._connection, path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.close()

    def _create(self) -> None:
        if self.value("PRAGMA user_version") > FORMAT:
            raise ArenaError(
                f"{self.path} was written by a newer version of arena, and was not changed. "
                "Upgrade arena to use it."
            )
        self.rows("PRAGMA journal_mode = WAL")
        with self.transaction():
            if not self.value("PRAGMA user_version"):  # unless a rival was quicker
                for statement in _SCHEMA.split(";"):
                    self.rows(statement)
                self.rows(f"PRAGMA user_version = {FORMAT}")

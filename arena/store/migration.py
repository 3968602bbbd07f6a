"""Brings a store to today's format: for good, or only as one reader sees it."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing

from arena.store import schema, seals


def format_of(connection: sqlite3.Connection) -> int:
    found: int = connection.execute("PRAGMA user_version").fetchone()[0]
    return found


def fill(connection: sqlite3.Connection) -> None:
    """Makes an empty database a new store."""
    connection.execute("BEGIN")
    connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
    migrate(connection)
    connection.execute("INSERT INTO ladder (secret) VALUES (?)", [secrets.token_hex(32)])
    seals.seal_all(connection)
    connection.execute("COMMIT")


def migrate(connection: sqlite3.Connection) -> None:
    """Call it in the transaction that found the store to be older, so that no rival does it too."""
    for step in schema.STEPS[format_of(connection) :]:
        for statement in _statements(step):
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {schema.FORMAT}")
    seals.seal_all(connection)


def show_as_current(connection: sqlite3.Connection) -> None:
    """Hides each older table behind a view that adds the newer columns. It copies and changes nothing."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as model:
        fill(model)
        for (table,) in model.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            wanted, present = _defaults(model, table), _defaults(connection, table)
            if present and wanted.keys() - present.keys():
                columns = (
                    name if name in present else f"{value} AS {name}" for name, value in wanted.items()
                )
                connection.execute(
                    f"CREATE TEMP VIEW {table} AS SELECT {', '.join(columns)} FROM main.{table}"
                )


def _defaults(connection: sqlite3.Connection, table: str) -> dict[str, str]:
    rows = connection.execute(f"PRAGMA main.table_info({table})")
    return {name: default or "NULL" for _, name, _, _, default, _ in rows}


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit the transaction first."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement

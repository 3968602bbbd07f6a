"""Checksums of the tables that cannot be worked out again from the games.

A table's seal is the sum of its rows' hashes. A commit adds the rows that came and subtracts those that went,
so it costs only as much as its changes, and it never makes good an earlier edit by another program.
"""

import hashlib
import sqlite3
from collections.abc import Sequence

SEALED = ("ladder", "seasons", "entries", "versions", "refusals", "matches")
"""The other tables have checksums of their own, or follow from the records."""

_BYTES = 7  # so that a sum of two fits in one of SQLite's integers
_MASK = (1 << 8 * _BYTES) - 1


def seal_all(connection: sqlite3.Connection) -> None:
    """Takes the tables as they are. Only for a store that is new, or has just been checked."""
    for table in SEALED:
        connection.execute("REPLACE INTO seals VALUES (?, ?)", (table, _seal_of(connection, table)))


def broken(connection: sqlite3.Connection) -> list[str]:
    """The tables that are not as our last commit left them."""
    seals = dict(connection.execute("SELECT name, checksum FROM seals"))
    return [table for table in SEALED if seals.get(table) != _seal_of(connection, table)]


def watch(connection: sqlite3.Connection) -> None:
    """Notes each row that this connection changes, for `update`.

    The triggers only copy rows. If they called Python, a Ctrl-C there would come out as an error of SQLite's.
    """
    connection.execute("PRAGMA recursive_triggers = ON")  # or REPLACE would delete a row unnoticed
    for table in SEALED:
        columns = [name for _, name, *_ in connection.execute(f"PRAGMA table_info({table})")]
        came, went = (
            f"INSERT INTO changed_{table} VALUES ({sign}, {', '.join(f'{row}.{name}' for name in columns)});"
            for sign, row in ((1, "new"), (-1, "old"))
        )
        connection.execute(f"CREATE TEMP TABLE changed_{table} AS SELECT 0 AS sign, * FROM {table} LIMIT 0")
        for event, notes in (("INSERT", came), ("UPDATE", went + came), ("DELETE", went)):
            connection.execute(
                f"CREATE TEMP TRIGGER {event}_{table} AFTER {event} ON main.{table} BEGIN {notes} END"
            )


def update(connection: sqlite3.Connection) -> None:
    """The last step of a transaction that has changed something."""
    for table in SEALED:
        if rows := connection.execute(f"SELECT * FROM changed_{table}").fetchall():
            change = sum(row[0] * _hash(row[1:]) for row in rows) & _MASK
            connection.execute(
                "UPDATE seals SET checksum = (checksum + ?) & ? WHERE name = ?", (change, _MASK, table)
            )
            connection.execute(f"DELETE FROM changed_{table}")


def _seal_of(connection: sqlite3.Connection, table: str) -> int:
    return sum(map(_hash, connection.execute(f"SELECT * FROM main.{table}"))) & _MASK


def _hash(row: Sequence[object]) -> int:
    """Stored seals rest on this, so it can never change. `repr` would, with each version of Unicode."""
    return int.from_bytes(hashlib.blake2b(ascii(row).encode(), digest_size=_BYTES).digest())

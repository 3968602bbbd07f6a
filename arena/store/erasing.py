"""Deletes an entry's rows, and then the bytes that SQLite leaves behind."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from arena.errors import MachineError
from arena.store.database import Database, explained
from arena.store.location import store_path
from arena.store.matches import Matches, StoredMatch

PATIENCE = 60.0
"""The seconds that compacting waits for other programs."""
_ONE_TRY = 2.0
"""Writers wait while a checkpoint waits for a reader, so it gives way to them this often."""


class Eraser:
    """Use it in a transaction."""

    def __init__(self, database: Database, matches: Matches) -> None:
        self._database = database
        self._matches = matches

    def delete_entry(self, name: str) -> None:
        """With the files that no other entry has."""
        for table in ("refusals", "versions", "entries"):
            self._database.write(f"DELETE FROM {table} WHERE name = ?", name)
        self._database.write("DELETE FROM packages WHERE id NOT IN (SELECT package FROM versions)")

    def delete_matches(self, matches: Sequence[StoredMatch]) -> None:
        ids = json.dumps([match.id for match in matches])
        among = "IN (SELECT value FROM json_each(?))"
        holes = [
            hole for (hole,) in self._database.rows(f"SELECT record FROM games WHERE match {among}", ids)
        ]
        self._database.write_many("DELETE FROM records WHERE id = ?", [(hole,) for hole in holes])
        for table, column in (("games", "match"), ("bests", "match"), ("matches", "id")):
            self._database.write(f"DELETE FROM {table} WHERE {column} {among}", ids)
        self._fill(holes)

    def reword(self, change: Callable[[str], str]) -> None:
        """Applies `change` to every stored reason."""
        for table in ("entries", "refusals"):
            for (reason,) in self._database.rows(f"SELECT DISTINCT reason FROM {table}"):
                if (new := change(reason)) != reason:
                    self._database.write(f"UPDATE {table} SET reason = ? WHERE reason = ?", new, reason)
        for match in self._matches.all():
            if match.voided and (new := change(match.voided)) != match.voided:
                self._matches.void(match, new)
            if (given_up := {at: change(why) for at, why in match.given_up.items()}) != match.given_up:
                self._matches.update(replace(match, given_up=given_up))

    def _fill(self, holes: Sequence[int]) -> None:
        """Records are numbered without a gap, so the last ones take the numbers that have become free."""
        kept = self._database.value("SELECT count(*) FROM games")
        last = self._database.rows(
            "SELECT record, match, number FROM games WHERE record > ? ORDER BY 1", kept
        )
        moves = list(zip(sorted(hole for hole in holes if hole <= kept), last, strict=True))
        self._database.write_many(
            "UPDATE records SET id = ? WHERE id = ?", [(hole, record) for hole, (record, _, _) in moves]
        )
        self._database.write_many(
            "UPDATE games SET record = ? WHERE match = ? AND number = ?",
            [(hole, match, number) for hole, (_, match, number) in moves],
        )


class Unfinished:
    """A file that is there from before an erasure's first change until after its last.

    It holds the hashes of the erased code, by which Docker's images are found, and no name.
    """

    def __init__(self, ladder: Path) -> None:
        self._path = store_path(ladder, "erasing")

    def exists(self) -> bool:
        return self._path.exists()

    def digests(self) -> set[str]:
        return set(self._path.read_text(errors="replace").split()) if self.exists() else set()

    def begin(self, digests: Iterable[str]) -> None:
        with self._path.open("a") as file:
            file.write("".join(f"\n{digest}" for digest in digests))

    def end(self) -> None:
        self._path.unlink(missing_ok=True)


def compact(path: Path) -> None:
    """Writes an SQLite file anew and empties its log, since both keep old copies of rows."""
    # A connection of its own, whose temporary copy goes to the disk and not into memory.
    with explained(path), closing(sqlite3.connect(path, PATIENCE, isolation_level=None)) as connection:
        connection.execute("VACUUM")
        connection.execute(f"PRAGMA busy_timeout = {min(PATIENCE, _ONE_TRY) * 1000:.0f}")
        deadline = time.monotonic() + PATIENCE
        while connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]:
            if time.monotonic() >= deadline:
                raise MachineError(
                    f"{path} still holds erased data, since another program is reading it. "
                    "Let that end, and repeat this command."
                )
            time.sleep(0.2)

"""Every game, each stored once, and the ways to find some among a million."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from arena.errors import InputError
from arena.record.game import Record
from arena.record.identity import game_id, parse_game_id
from arena.stats.tally import Tally
from arena.store.database import DamagedStore, Database
from arena.store.highlights import Highlights
from arena.store.matches import Matches, StoredMatch
from arena.store.rows import from_columns, to_columns

_BATCH = 2000
_RECORDS = "SELECT number, figures, events, remarks FROM games JOIN records ON records.id = record"
_FAULTED = "AND faulted > 0 AND faulted &"
"""The first term is what lets SQLite use the index of the games with a fault."""


class StoredGame(NamedTuple):
    match: StoredMatch
    record: Record

    @property
    def id(self) -> str:
        return game_id(self.match.tag, self.record.number)


class Games:
    def __init__(self, database: Database, matches: Matches, highlights: Highlights) -> None:
        self._database = database
        self._matches = matches
        self._highlights = highlights

    def add(
        self,
        match: StoredMatch,
        records: Sequence[Record],
        *,
        seconds: float = 0.0,
        wall_clock: bool = False,
        failures: Mapping[int, int] | None = None,
        given_up: Mapping[int, str] | None = None,
    ) -> StoredMatch:
        """Store a block's games with their totals, all or nothing. Gives the match as it now stands.

        A game that is already stored is skipped. `failures` replaces the match's, and `given_up`
        adds to it.
        """
        with self._database.transaction():
            match = self._matches.refreshed(match)
            new = list({each.number: each for each in records if each.number not in match.stored}.values())
            with self._database.adding(f"new games of match {match.tag}"):
                self._insert(match, new)
            self._highlights.consider(match, new)
            match = replace(
                match,
                stored=match.stored.including(record.number for record in new),
                tally=match.tally + Tally.of(new, len(match.key.lineup)),
                seconds=match.seconds + seconds,
                wall_clock=match.wall_clock or wall_clock,
                failures=match.failures if failures is None else failures,
                given_up={**(given_up or {}), **match.given_up},
            )
            self._matches.update(match)
        return match

    def find(self, id_text: str) -> StoredGame:
        """The game that a user means by this id."""
        tag, number = parse_game_id(id_text)
        match = self._matches.tagged(tag)
        if match is None or number not in match.stored:
            raise InputError(f"this ladder has no game {game_id(tag, number)}. `arena games` lists them.")
        return self.get(match, number)

    def get(self, match: StoredMatch, number: int) -> StoredGame:
        rows = self._database.rows(f"{_RECORDS} WHERE match = ? AND number = ?", match.id, number)
        with self._database.decoding(f"game {game_id(match.tag, number)}"):
            return StoredGame(match, self._decoded(match, rows)[0])

    def batches(
        self, match: StoredMatch, *, faults_of: Sequence[int] | None = None
    ) -> Iterator[list[Record]]:
        """The match's games in order, a few at a time, so that memory stays flat.

        With `faults_of`, only those in which a bot at one of these positions had a fault.
        """
        only = "" if faults_of is None else f"{_FAULTED} {_mask(faults_of)}"
        query = f"{_RECORDS} WHERE match = ? AND number > ? {only} ORDER BY number LIMIT {_BATCH}"
        last, found = -1, 0
        while rows := self._database.rows(query, match.id, last):
            batch = self._decoded(match, rows)
            yield batch
            last = batch[-1].number
            found += sum(record.number in match.stored for record in batch)
        if faults_of is None and found != len(match.stored):
            raise DamagedStore(self._database.path, f"a game of match {match.tag} is missing")

    def misfiled(self, match: StoredMatch, batch: Sequence[Record]) -> list[int]:
        """The numbers of those games of a batch that a search for losses or faults would get wrong."""
        query = "SELECT number, lost, faulted FROM games WHERE match = ? AND number BETWEEN ? AND ?"
        filed = set(self._database.rows(query, match.id, batch[0].number, batch[-1].number))
        return [record.number for record in batch if (record.number, *_masks(record)) not in filed]

    def search(
        self,
        among: Sequence[tuple[StoredMatch, Sequence[int]]],
        *,
        lost: bool,
        faulted: bool,
        skip: int,
        limit: int,
    ) -> tuple[int, list[StoredGame]]:
        """How many games fit, and some of them in order.

        Each match comes with the positions of the bots of which one must have lost, or had a fault.
        """
        fitting = "WHERE match = ?1 AND ?2" + " AND lost & ?2" * lost + f" {_FAULTED} ?2" * faulted
        total = 0
        found: list[StoredGame] = []
        for match, positions in among:
            which = (match.id, _mask(positions))
            count = (
                self._database.value(f"SELECT count(*) FROM games {fitting}", *which)
                if lost or faulted
                else len(match.stored)
            )
            if skip < total + count and len(found) < limit:
                query = f"{_RECORDS} {fitting} ORDER BY number LIMIT ?3 OFFSET ?4"
                rows = self._database.rows(
                    query, *which, min(count, limit - len(found)), max(0, skip - total)
                )
                found += [StoredGame(match, record) for record in self._decoded(match, rows)]
            total += count
        return total, found

    def _decoded(self, match: StoredMatch, rows: list[Any]) -> list[Record]:
        records = []
        for row in rows:
            try:
                records.append(from_columns(*row))
                if type(row[0]) is not int or len(records[-1].seating) != len(match.key.lineup):
                    raise ValueError("the record is not this game's")
            except (ValueError, TypeError) as error:
                symptom = f"game {game_id(match.tag, row[0])} cannot be read"
                raise DamagedStore(self._database.path, symptom) from error
        return records

    def _insert(self, match: StoredMatch, records: list[Record]) -> None:
        first = self._database.value("SELECT coalesce(max(id), 0) + 1 FROM records")
        self._database.write_many(
            "INSERT INTO records VALUES (?, ?, ?, ?)",
            [(row, *to_columns(record)) for row, record in enumerate(records, first)],
        )
        self._database.write_many(
            "INSERT INTO games VALUES (?, ?, ?, ?, ?)",
            [(match.id, each.number, *_masks(each), row) for row, each in enumerate(records, first)],
        )


def _mask(positions: Sequence[int]) -> int:
    return sum(1 << position for position in positions)


def _masks(record: Record) -> tuple[int, int]:
    """Which bots of the line-up lost, and which had a fault."""
    lost = faulted = 0
    for position, place in zip(record.seating, record.places, strict=True):
        lost |= (place > 1) << position
    for fault in record.faults:
        faulted |= 1 << record.seating[fault.seat]
    return lost, faulted

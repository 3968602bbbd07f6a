"""One match's totals. They are whole numbers, so that adding them is exact and order-free."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arena.record.game import Record

FAULT_KINDS = ("illegal", "timeout", "crash")
FIRST_SCALE = 2520
"""A first place in parts that up to ten seats can share equally."""

Vector = tuple[int, ...]
Grid = tuple[Vector, ...]
Integers = NDArray[np.int64]

_VERSION = b"\x01"


@dataclass(frozen=True)
class Tally:
    """Every row, and every grid's first index, is by position in the match's line-up.

    Games forfeited before the deal count only in `unplayed`, `walkovers`, `forfeits` and `faults`.
    """

    seats: int
    games: int
    """Those that were played."""
    unplayed: int
    in_process: int
    """The games played outside a container."""
    turns: int
    wins: Vector
    walkovers: Vector
    """Unplayed games in which it was the only bot left."""
    forfeits: Vector
    """Games that it took no part in, since it had given the match up: unplayed, or with its seat empty."""
    scores: Vector
    luck: Vector
    """In parts of `LUCK_SCALE`. `arena.stats.rates.luck_in_wins` gives the figure to show."""
    decisions: Vector
    thinking: Vector
    """Microseconds."""
    slowest: Vector
    """The microseconds of its slowest decision."""
    faults: Grid
    """In the order of `FAULT_KINDS`."""
    places: Grid
    """How often it took each place, first place first."""
    seat_games: Grid
    seat_wins: Grid
    ahead: Grid
    """How often it was placed ahead of each other bot."""
    products: Vector
    """The upper triangle of the sum of v v' over the games, from which every variance comes.

    v is 1, then each bot's share of first place in parts of `FIRST_SCALE`, then the half-points that it took
    from the others by its place, then its luck.
    """

    @property
    def finished(self) -> int:
        """The games that need not be played any more."""
        return self.games + self.unplayed

    def unplayed_forfeits(self, at: int) -> int:
        return min(self.forfeits[at], self.unplayed - self.walkovers[at])

    def own_games(self, at: int) -> int:
        """The played games in which this position's seat was not empty."""
        return self.games - self.forfeits[at] + self.unplayed_forfeits(at)

    @classmethod
    def of(cls, records: Sequence[Record], seats: int) -> "Tally":
        played = [record for record in records if record.played]
        unplayed = [record for record in records if not record.played]
        seat_of = _array([record.seating for record in played], seats).argsort(axis=1)

        def by_bot(rows: list[Vector]) -> Integers:
            return np.take_along_axis(_array(rows, seats), seat_of, axis=1)

        winners = _array([(-1 if record.winner is None else record.winner,) for record in played], 1)
        won = seat_of == winners
        sat = seat_of[:, :, None] == np.arange(seats)
        return replace(
            cls.of_places(by_bot([r.places for r in played]), by_bot([r.luck for r in played])),
            unplayed=len(unplayed),
            in_process=sum(record.sandbox == "process" for record in played),
            turns=sum(record.turns for record in played),
            wins=_row(won.sum(axis=0)),
            walkovers=_walkovers(unplayed, seats),
            forfeits=_forfeits(records, seats),
            scores=_row(by_bot([record.scores for record in played]).sum(axis=0)),
            decisions=_row(by_bot([record.decisions for record in played]).sum(axis=0)),
            thinking=_row(by_bot([record.thinking for record in played]).sum(axis=0)),
            slowest=_row(by_bot([record.slowest for record in played]).max(axis=0, initial=0)),
            faults=_faults(records, seats),
            seat_games=_grid(sat.sum(axis=0)),
            seat_wins=_grid((sat & won[:, :, None]).sum(axis=0)),
        )

    @classmethod
    def of_places(cls, places: ArrayLike, luck: ArrayLike = 0, times: ArrayLike = 1) -> "Tally":
        """The totals of games of which only the outcome is known, as in a simulation.

        `places` and `luck` have a row for each game, and each row counts `times` times: 60 wins to 40 are
        `Tally.of_places([[1, 2], [2, 1]], times=[60, 40])`.
        """
        placed = np.asarray(places, dtype=np.int64)
        count, seats = placed.shape
        weights = np.zeros(count, dtype=np.int64) + np.asarray(times, dtype=np.int64)
        outcomes = outcome_vectors(placed, luck)
        ahead = placed[:, :, None] < placed[:, None, :]
        took = placed[:, :, None] == np.arange(1, seats + 1)
        zeros = (0,) * seats
        return cls(
            seats=seats,
            games=int(weights.sum()),
            unplayed=0,
            in_process=0,
            turns=0,
            wins=_row(weights @ (ahead.sum(axis=2) == seats - 1)),
            walkovers=zeros,
            forfeits=zeros,
            scores=zeros,
            luck=_row(weights @ outcomes[:, -seats:]),
            decisions=zeros,
            thinking=zeros,
            slowest=zeros,
            faults=((0,) * len(FAULT_KINDS),) * seats,
            places=_grid(np.einsum("g,gij->ij", weights, took)),
            seat_games=(zeros,) * seats,
            seat_wins=(zeros,) * seats,
            ahead=_grid(np.einsum("g,gij->ij", weights, ahead)),
            products=_row(((outcomes.T * weights) @ outcomes)[triangle(seats)]),
        )

    @staticmethod
    @cache
    def empty(seats: int) -> "Tally":
        return Tally.of([], seats)

    def __add__(self, other: "Tally") -> "Tally":
        if other.seats != self.seats:
            raise ValueError(f"cannot add games of {self.seats} and {other.seats} seats")
        sums = {name: _sum(getattr(self, name), getattr(other, name)) for name in _NAMES}
        sums.update(seats=self.seats, slowest=tuple(map(max, self.slowest, other.slowest)))
        return Tally(**sums)

    def reordered(self, order: Sequence[int]) -> "Tally":
        """The same totals for a line-up that has the bot of position `order[at]` at position `at`."""
        values = {name: getattr(self, name) for name in _NAMES}
        values |= {name: tuple(row[at] for at in order) for name, row in values.items() if type(row) is tuple}
        values["ahead"] = tuple(tuple(row[at] for at in order) for row in values["ahead"])
        cells = list(zip(*(axis.tolist() for axis in triangle(self.seats)), strict=True))
        products = dict(zip(cells, self.products, strict=True))
        source = [0, *(1 + part * self.seats + at for part in range(3) for at in order)]
        moved = ((source[row], source[column]) for row, column in cells)
        values["products"] = tuple(products[min(cell), max(cell)] for cell in moved)
        return Tally(**values)

    def to_bytes(self) -> bytes:
        text = json.dumps([getattr(self, name) for name in _NAMES], separators=(",", ":"))
        return _VERSION + zlib.compress(text.encode())

    @classmethod
    def from_bytes(cls, packed: bytes) -> "Tally":
        """The inverse of `to_bytes`. It raises ValueError for anything else."""
        if packed[:1] != _VERSION:
            raise ValueError("the totals are in an unknown format")
        try:
            return cls(*_frozen(json.loads(zlib.decompress(packed[1:]))))
        except (zlib.error, ValueError, TypeError, IndexError) as error:
            raise ValueError("the totals are damaged") from error


_NAMES = tuple(field.name for field in fields(Tally))


def outcome_vectors(places: Integers, luck: ArrayLike) -> Integers:
    """Each game's v: see `Tally.products`."""
    count, seats = places.shape
    first = places == places.min(axis=1, keepdims=True)
    vectors = np.ones((count, 1 + 3 * seats), dtype=np.int64)
    vectors[:, 1 : 1 + seats] = first * (FIRST_SCALE // first.sum(axis=1, keepdims=True))
    vectors[:, 1 + seats : -seats] = np.sign(places[:, None, :] - places[:, :, None]).sum(axis=2) + seats - 1
    vectors[:, -seats:] = luck
    return vectors


@cache
def triangle(seats: int) -> tuple[NDArray[np.intp], ...]:
    """The row and the column of each of `Tally.products`."""
    return np.triu_indices(1 + 3 * seats)


def _faults(records: Sequence[Record], seats: int) -> Grid:
    counts = [[0] * len(FAULT_KINDS) for _ in range(seats)]
    for record in records:
        for fault in record.faults:
            counts[record.seating[fault.seat]][FAULT_KINDS.index(fault.kind)] += 1
    return tuple(map(tuple, counts))


def _walkovers(unplayed: Sequence[Record], seats: int) -> Vector:
    bots = [record.seating[record.winner] for record in unplayed if record.winner is not None]
    return tuple(map(bots.count, range(seats)))


def _forfeits(records: Sequence[Record], seats: int) -> Vector:
    bots = [
        record.seating[seat]
        for record in records
        if record.faults or not record.played
        for seat in record.empty_seats
    ]
    return tuple(map(bots.count, range(seats)))


def _array(rows: Sequence[Vector], width: int) -> Integers:
    return np.array(rows, dtype=np.int64).reshape(-1, width)


def _row(array: Integers) -> Vector:
    return tuple(array.tolist())


def _grid(array: Integers) -> Grid:
    return tuple(map(tuple, array.tolist()))


def _sum(left: Any, right: Any) -> Any:
    if isinstance(left, int):
        return left + right
    return tuple(map(int.__add__ if isinstance(left[0], int) else _sum, left, right))


def _frozen(values: list[Any]) -> list[Any]:
    """Numbers, rows and grids, with no recursion: the standings do this for thousands of matches."""
    return [
        value if type(value) is int else tuple(map(tuple, value) if type(value[0]) is list else value)
        for value in values
    ]

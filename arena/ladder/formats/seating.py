"""Deals seeded bots out to tables or groups."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Bot = TypeVar("Bot")


def snake(bots: Sequence[Bot], tables: int) -> list[list[Bot]]:
    """Back and forth, so that the tables are equally strong.

    >>> snake([1, 2, 3, 4, 5, 6], 3)
    [[1, 6], [2, 5], [3, 4]]
    """
    dealt: list[list[Bot]] = [[] for _ in range(tables)]
    for at, bot in enumerate(bots):
        lap, table = divmod(at, tables)
        dealt[tables - 1 - table if lap % 2 else table].append(bot)
    return dealt


def keep_apart(tables: list[list[Bot]], cost: Callable[[list[Bot]], int]) -> None:
    """Swap bots between tables, near ones and low seeds first, for as long as a swap lowers the cost."""
    improved = True
    while improved:
        improved = False
        for at, table in enumerate(tables):
            while cost(table) and any(_swap(table, other, cost) for other in _nearest(tables, at)):
                improved = True


def _nearest(tables: list[list[Bot]], at: int) -> Iterator[list[Bot]]:
    for distance in range(1, len(tables)):
        yield from (tables[other] for other in (at + distance, at - distance) if 0 <= other < len(tables))


def _swap(table: list[Bot], other: list[Bot], cost: Callable[[list[Bot]], int]) -> bool:
    before = cost(table) + cost(other)
    for here in reversed(range(len(table))):
        for there in sorted(range(len(other)), key=lambda there: abs(there - here)):
            table[here], other[there] = other[there], table[here]
            if cost(table) + cost(other) < before:
                return True
            table[here], other[there] = other[there], table[here]
    return False

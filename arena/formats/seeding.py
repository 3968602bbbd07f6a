"""Deals seeded bots out to tables or groups."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Bot = TypeVar("Bot")

_MAX_STEPS = 20_000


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


def pair_off(bots: Sequence[Bot], cost: Callable[[list[Bot]], int]) -> list[list[Bot]] | None:
    """Pairs that cost nothing, each bot with the nearest that will do. It finds what no single swap does.

    >>> pair_off([1, 2, 3, 4], lambda pair: pair == [3, 4])
    [[1, 3], [2, 4]]
    """
    # Each step is the pairs so far, the bots left, and which of those the first of them tries next.
    steps: list[tuple[list[list[Bot]], list[Bot], int]] = [([], list(bots), 1)]
    for _ in range(_MAX_STEPS):
        if not steps:
            break
        pairs, left, at = steps.pop()
        if not left:
            return pairs
        if at < len(left):
            steps.append((pairs, left, at + 1))
            if not cost(pair := [left[0], left[at]]):
                steps.append(([*pairs, pair], left[1:at] + left[at + 1 :], 1))
    return None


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

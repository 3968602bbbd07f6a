"""Deals seeded bots out to line-ups or groups."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Bot = TypeVar("Bot")

_MAX_STEPS = 20_000


def snake(bots: Sequence[Bot], lineups: int) -> list[list[Bot]]:
    """Back and forth, so that the line-ups are equally strong.

    >>> snake([1, 2, 3, 4, 5, 6], 3)
    [[1, 6], [2, 5], [3, 4]]
    """
    dealt: list[list[Bot]] = [[] for _ in range(lineups)]
    for at, bot in enumerate(bots):
        lap, lineup = divmod(at, lineups)
        dealt[lineups - 1 - lineup if lap % 2 else lineup].append(bot)
    return dealt


def keep_apart(lineups: list[list[Bot]], cost: Callable[[list[Bot]], int]) -> None:
    """Swap bots between line-ups, near ones and low seeds first, for as long as a swap lowers the cost."""
    improved = True
    while improved:
        improved = False
        for at, lineup in enumerate(lineups):
            while cost(lineup) and any(_swap(lineup, other, cost) for other in _nearest(lineups, at)):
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


def _nearest(lineups: list[list[Bot]], at: int) -> Iterator[list[Bot]]:
    for distance in range(1, len(lineups)):
        yield from (lineups[other] for other in (at + distance, at - distance) if 0 <= other < len(lineups))


def _swap(lineup: list[Bot], other: list[Bot], cost: Callable[[list[Bot]], int]) -> bool:
    before = cost(lineup) + cost(other)
    for here in reversed(range(len(lineup))):
        for there in sorted(range(len(other)), key=lambda there: abs(there - here)):
            lineup[here], other[there] = other[there], lineup[here]
            if cost(lineup) + cost(other) < before:
                return True
            lineup[here], other[there] = other[there], lineup[here]
    return False

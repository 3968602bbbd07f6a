"""A set of game numbers, kept as ranges: a match of a million games with a few gaps stays a few numbers."""

import json
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Spans:
    edges: tuple[int, ...] = ()
    """Where each range starts and stops, in turn. No two ranges touch."""

    @classmethod
    def from_text(cls, text: str) -> Self:
        return cls(tuple(json.loads(text)))

    def to_text(self) -> str:
        return json.dumps(self.edges)

    def __contains__(self, number: int) -> bool:
        return bisect_right(self.edges, number) % 2 == 1

    def __len__(self) -> int:
        return sum(self.edges[1::2]) - sum(self.edges[0::2])

    @property
    def total(self) -> int:
        """The sum of its numbers."""
        below = [edge * (edge - 1) // 2 for edge in self.edges]
        return sum(below[1::2]) - sum(below[0::2])

    def including(self, numbers: Iterable[int]) -> Self:
        new = {number for number in numbers if number not in self}
        # An edge that two ranges share is no edge of their union.
        return type(self)(tuple(sorted(set(self.edges) ^ new ^ {number + 1 for number in new})))

    def missing(self, games: int) -> list[range]:
        """The numbers below `games` that are not in the set, in order."""
        edges = (0, *self.edges, games)
        gaps = (range(start, min(stop, games)) for start, stop in zip(edges[0::2], edges[1::2], strict=True))
        return [gap for gap in gaps if gap]

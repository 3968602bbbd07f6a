"""The geometry of the charts. Templates draw it as SVG, since the policy allows no inline style."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Self

from arena.formats.types import Pairing, Round
from arena.record.identity import Version
from arena.stats.estimate import Estimate

_MOST_STEPS = 5
_SHADES = (0.03, 0.08, 0.15, 0.25)
"""How far from an even share each darker shade begins. Most differences in UNO are small."""


@dataclass(frozen=True)
class Scale:
    """An axis with round ticks, from the first to the last."""

    ticks: tuple[float, ...]
    origin: float
    """The value that the others are read against, such as an even share."""

    @classmethod
    def around(cls, origin: float, estimates: Iterable[Estimate | None], least_step: float) -> Self:
        ends = [origin, *(end for each in estimates if each for end in (each.low, each.high))]
        rough = max((max(ends) - min(ends)) / _MOST_STEPS, least_step)
        power = 10 ** floor(log10(rough))
        step = next(times * power for times in (1, 2, 5, 10) if times * power >= rough)
        first, last = floor(round(min(ends) / step, 6)), ceil(round(max(ends) / step, 6))
        if first == last:
            first, last = first - 1, last + 1
        return cls(tuple(count * step for count in range(first, last + 1)), origin)

    def at(self, value: float) -> str:
        return f"{(value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]):.2%}"


def shade(share: Estimate) -> str:
    """The class of a heat map's cell. A share that could be chance gets no colour."""
    if share.covers(0.5):
        return "even"
    depth = 1 + sum(abs(share.value - 0.5) >= edge for edge in _SHADES)
    return f"{'ahead' if share.value > 0.5 else 'behind'}-{depth}"


@dataclass(frozen=True)
class Branch:
    """A match of a knockout or a bye, with the branches that its bots came from."""

    table: Pairing | None
    bots: tuple[Version, ...]
    feeders: tuple["Branch", ...]

    @property
    def through(self) -> tuple[Version, ...]:
        return self.table.through if self.table else self.bots


def bracket(rounds: Sequence[Round]) -> list[Branch]:
    """The latest round's branches. A match that feeds several matches is drawn under the first."""
    branches: list[Branch] = []
    for played in rounds:
        seated = [*((None, (bot,)) for bot in played.byes), *((each, each.bots) for each in played.pairings)]
        table_of = {bot: at for at, (_, bots) in enumerate(seated) for bot in bots}
        feeders: list[list[Branch]] = [[] for _ in seated]
        for branch in branches:
            feeders[next((table_of[bot] for bot in branch.through if bot in table_of), 0)].append(branch)
        branches = [
            Branch(table, bots, tuple(own)) for (table, bots), own in zip(seated, feeders, strict=True)
        ]
    return branches

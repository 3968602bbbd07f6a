"""What a comparison asks, and its line-up."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice

from arena.errors import BadArgument
from arena.stats.sequential import Evidence
from arena.stats.tally import FAULT_KINDS, Tally
from arena.text import plural
from arena_sdk.engine import MAX_SEATS

NEW = 0
"""Its position in the line-up."""
FAILING_FAULTS = ("illegal", "crash")
"""The faults that fail a check. A timeout does not, since it depends on the machine too."""


@dataclass(frozen=True)
class Question:
    old: tuple[int, ...] = (1,)
    """OLD's positions in the line-up."""
    margin: float = 0.01
    """As a share of the games."""
    most_games: int = 100_000
    check: bool = False
    """Whether it asks only if NEW has no such fault, and is not worse by the margin."""

    def evidence(self, tally: Tally) -> Evidence:
        return Evidence.of(tally, self.old)

    def passed(self, tally: Tally) -> bool | None:
        """The outcome of the check, or None while it is open."""
        return False if failing_faults(tally) else self.evidence(tally).no_worse(self.margin)

    def answered(self, tally: Tally) -> bool:
        if self.check:
            return self.passed(tally) is not None
        return self.evidence(tally).verdict(self.margin) != "undecided"

    def games_needed(self, tally: Tally) -> int:
        """A guess at how many games it will take in all."""
        evidence = self.evidence(tally)
        guess = evidence.games_to_check if self.check else evidence.games_to_verdict
        return guess(self.margin, self.most_games)


def failing_faults(tally: Tally) -> int:
    return sum(tally.faults[NEW][FAULT_KINDS.index(kind)] for kind in FAILING_FAULTS)


def seat_bots(new: str, old: str, against: Sequence[str], seats: int) -> tuple[list[str], tuple[int, ...]]:
    """The line-up, and OLD's positions in it. The bots of `against` take the further seats, or else OLD does.

    >>> seat_bots("new", "old", ["a", "b"], 5)
    (['new', 'old', 'a', 'b', 'a'], (1,))
    """
    if not against:
        return [new, *[old] * (seats - 1)], tuple(range(1, seats))
    needed = 2 + len(against)
    if needed > MAX_SEATS:
        raise BadArgument(f"against takes at most {MAX_SEATS - 2} bots, not {len(against)}.")
    if needed > seats:
        raise BadArgument(
            f"seats must be {needed} or more, not {seats}, "
            f"since the two bots play with {plural(len(against), 'other')}."
        )
    return [new, old, *islice(cycle(against), seats - 2)], (1,)

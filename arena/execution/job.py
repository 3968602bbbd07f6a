"""A match in play: which of its games still wait, and what one block must know of the last."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from arena.execution.block import Block, BlockResult
from arena.record.game import Record


class Job:
    """Every block is a copy of `template` with its own numbers. `names` are those of its line-up."""

    def __init__(
        self, template: Block, names: Sequence[str], wanted: Iterable[range] = (), done: int = 0
    ) -> None:
        self.template = template
        self.names = tuple(names)
        self.digests = tuple(package.digest for package in template.lineup)
        self.bots = frozenset(self.digests)
        self.done = done
        """How many games are finished, in earlier runs too."""
        self.in_play = 0
        self.waiting = 0
        self.seconds = 0.0
        """The time used so far, with a guess for the blocks in play."""
        self.errors = 0
        """How often in a row the machine has failed at this match."""
        self.given_up: Mapping[int, str] = template.given_up
        self._failures = template.failures
        self._ranges: list[range] = []
        for numbers in wanted:
            self.want(numbers)

    @property
    def begun(self) -> int:
        return self.done + self.in_play

    @property
    def left(self) -> int:
        return self.waiting + self.in_play

    def want(self, numbers: range) -> None:
        """Queue these games too. None may be waiting, in play or done."""
        self.waiting += len(numbers)
        joined: list[range] = []
        for run in sorted(filter(None, [*self._ranges, numbers]), key=lambda run: run.start):
            if joined and joined[-1].stop == run.start:
                run = range(joined.pop().start, run.stop)
            joined.append(run)
        self._ranges = joined

    def cut(self, games: int, seconds: float) -> Block:
        """A block of up to `games` games, the lowest numbers first."""
        numbers, rest = self._ranges[0][:games], self._ranges[0][games:]
        self._ranges[:1] = [rest] if rest else []
        self.waiting -= len(numbers)
        self.in_play += len(numbers)
        return replace(
            self.template, numbers=numbers, seconds=seconds, failures=self._failures, given_up=self.given_up
        )

    def finish(self, block: Block, result: BlockResult) -> None:
        self._failures = result.failures
        self.given_up = {**result.given_up, **self.given_up}
        self.errors = 0
        self.done += len(result.records)
        self.take_back(block, played=len(result.records))

    def take_back(self, block: Block, played: int = 0) -> None:
        """Queue the games of `block` again, except the first `played`."""
        self.in_play -= len(block.numbers)
        self.want(range(block.numbers[0] + played, block.numbers[-1] + 1))


class OneBlock(Job):
    """Plays `block` as it is, whatever the pace. The games that it has no time for are dropped."""

    def __init__(self, block: Block, names: Sequence[str]) -> None:
        super().__init__(block, names, [range(len(block.numbers))])

    def cut(self, games: int, seconds: float) -> Block:
        return super().cut(self.waiting, self.template.seconds)

    def finish(self, block: Block, result: BlockResult) -> None:
        super().finish(block, result)
        self.waiting, self._ranges = 0, []


class InOrder:
    """Turns one match's blocks, as they arrive, into its games as they were scheduled."""

    def __init__(self, first: int = 0) -> None:
        self._next = first
        self._early: dict[int, list[Record]] = {}

    def add(self, records: list[Record]) -> list[Record]:
        """Add a block's records, and return those that are next in order."""
        if records:
            self._early[records[0].number] = records
        ready: list[Record] = []
        while block := self._early.pop(self._next, None):
            ready += block
            self._next += len(block)
        return ready

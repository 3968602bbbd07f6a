"""A match in play: which of its games still wait, and which results count."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from arena.execution.block import Block, BlockResult
from arena.record.game import Fault, Record
from arena.referee.failures import Failures
from arena.referee.journal import remark

_MOST_HELD = 200_000
"""The games that may wait for an earlier block, so that one stuck worker does not fill the memory."""


class _Held(NamedTuple):
    numbers: Sequence[int]
    block: Block
    result: BlockResult


class Job:
    """Every block is a copy of `template` with its own numbers. `names` are those of its line-up.

    Results are released in the order of their games. Where a bot gives up, the later games that it had
    already played are dropped and played again without it. So they are the same on any number of workers.
    """

    def __init__(
        self,
        template: Block,
        names: Sequence[str],
        wanted: Iterable[range] = (),
        done: int = 0,
        failures: Mapping[int, int] | None = None,
    ) -> None:
        self.template = template
        self.names = tuple(names)
        self.digests = tuple(package.digest for package in template.lineup)
        self.bots = frozenset(self.digests)
        self.done = done
        """How many games are finished, in earlier runs too."""
        self.in_play = 0
        """The games at a worker, and those whose results are held."""
        self.waiting = 0
        self.seconds = 0.0
        """The time used so far, with a guess for the blocks in play."""
        self.given_up: Mapping[int, str] = template.given_up
        self.failures = Failures(failures)
        self._ranges: list[range] = []
        self.at_workers: set[int] = set()
        """The first number of each block."""
        self._held: dict[int, _Held] = {}
        self._failed_starts: Mapping[int, Fault] = {}
        for numbers in wanted:
            self.want(numbers)

    @property
    def begun(self) -> int:
        return self.done + self.in_play

    @property
    def left(self) -> int:
        return self.waiting + self.in_play

    @property
    def can_be_cut(self) -> bool:
        if not (self.waiting and self._held):
            return self.waiting > 0
        held = sum(len(each.result.records) for each in self._held.values())
        return held < _MOST_HELD or self._ranges[0].start < max(self._held)

    @property
    def is_walkover(self) -> bool:
        """Whether too few bots are left for a game. Copies of one bot count once."""
        if not self.given_up:
            return False
        return len({name for at, name in enumerate(self.names) if at not in self.given_up}) < 2

    def want(self, numbers: range) -> None:
        """Queue these games too. None may be waiting, in play or done."""
        self.waiting += len(numbers)
        joined: list[range] = []
        for run in sorted(filter(None, [*self._ranges, numbers]), key=lambda run: run.start):
            if joined and joined[-1].stop == run.start:
                run = range(joined.pop().start, run.stop)
            joined.append(run)
        self._ranges = joined

    def give_up(self, reasons: Mapping[int, str]) -> None:
        """The seats of these bots, and of their copies, are empty in every game not yet released."""
        by_name = {self.names[position]: reason for position, reason in reasons.items()}
        copies = {at: by_name[name] for at, name in enumerate(self.names) if name in by_name}
        self.given_up = {**copies, **self.given_up}

    def cut(self, games: int, seconds: float) -> Block:
        """A block of up to `games` games, the lowest numbers first."""
        numbers, rest = self._ranges[0][:games], self._ranges[0][games:]
        self._ranges[:1] = [rest] if rest else []
        self.waiting -= len(numbers)
        self.in_play += len(numbers)
        self.at_workers.add(numbers.start)
        return replace(
            self.template, numbers=numbers, seconds=seconds, given_up=self.given_up, walkover=self.is_walkover
        )

    def finish(self, block: Block, result: BlockResult) -> list[BlockResult]:
        """Returns the results that are next in order, which may be none."""
        self.at_workers.remove(block.numbers[0])
        # A bot that gave up would only fail again in the rest of the block, until that is released.
        kept = len(block.numbers) if result.given_up else len(result.records)
        self._requeue(block.numbers[kept:])
        self._held[block.numbers[0]] = _Held(block.numbers[:kept], block, result)
        return self.release()

    def take_back(self, block: Block) -> None:
        """Queue the games of a block that the machine failed at."""
        self.at_workers.remove(block.numbers[0])
        self._requeue(block.numbers)

    def release(self, *, past_gaps: bool = False) -> list[BlockResult]:
        """`past_gaps` is for the end of a run, when the games before a held result will not come."""
        released, waits = [], False
        for first in sorted(self._held):
            numbers, block, result = self._held[first]
            if block.given_up.keys() != self.given_up.keys():
                self._requeue(self._held.pop(first).numbers)
            elif past_gaps or not (waits := waits or self._has_gap_before(first)):
                del self._held[first]
                released.append(self._counted(result))
                games = len(released[-1].records)
                self.done += games
                self.in_play -= games
                self._requeue(numbers[games:])
        return released

    def _has_gap_before(self, number: int) -> bool:
        earlier = (*self.at_workers, *self._held, *(run.start for run in self._ranges[:1]))
        return min(earlier) < number

    def _counted(self, result: BlockResult) -> BlockResult:
        """The result up to the game after which a bot gives up. A worker sees only its own block's games."""
        records, given_up, failed_starts = result.records, result.given_up, result.failed_starts
        for at, record in enumerate(records if result.losses or self.failures.counts else ()):
            losses = result.losses.get(record.number, {})
            if worn_out := self.failures.count(record.seating, record.decisions, losses):
                records, given_up, failed_starts = records[: at + 1], worn_out, {}
                break
        if records and self._failed_starts:
            records, self._failed_starts = [_showing(self._failed_starts, records[0]), *records[1:]], {}
        self._failed_starts = {**self._failed_starts, **failed_starts}
        self.give_up(given_up)
        output = tuple(
            text + remark("The bot forfeits the rest of this match.") * (position in given_up)
            for position, text in enumerate(result.output)
        )
        return replace(result, records=records, given_up=given_up, output=output)

    def _requeue(self, numbers: Sequence[int]) -> None:
        if numbers:
            self.in_play -= len(numbers)
            self.want(range(numbers[0], numbers[-1] + 1))


def _showing(failed_starts: Mapping[int, Fault], record: Record) -> Record:
    """The first game without the bots that did not start holds their tracebacks."""
    by_seat = {record.seating.index(position): fault for position, fault in failed_starts.items()}
    if not record.played:
        return record._replace(faults=tuple(fault._replace(seat=seat) for seat, fault in by_seat.items()))
    details = {seat: fault.detail for seat, fault in by_seat.items()}
    faults = (fault._replace(detail=details.pop(fault.seat, fault.detail)) for fault in record.faults)
    return record._replace(faults=tuple(faults))


class OneBlock(Job):
    """Plays `block` as it is, whatever the pace. The games that it has no time for are dropped."""

    def __init__(self, block: Block, names: Sequence[str]) -> None:
        super().__init__(block, names, [range(len(block.numbers))])

    def cut(self, games: int, seconds: float) -> Block:
        return super().cut(self.waiting, self.template.seconds)

    def finish(self, block: Block, result: BlockResult) -> list[BlockResult]:
        released = super().finish(block, result)
        self.waiting, self._ranges = 0, []
        return released

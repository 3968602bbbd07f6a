"""Plays the same deals several times, each time in other sandboxes.

Blocks with one seed, match key and game number have the same cards, and the same random seed at each seat.
"""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from arena.bots.examples import is_example
from arena.execution.block import Block
from arena.execution.dispatcher import Dispatcher, Played
from arena.execution.job import Job
from arena.record.game import Record

_FEWEST_AHEAD = 200
_SECONDS_AHEAD = 4.0


def repeated(block: Block, repeat: int, tested: Collection[int] = (0,)) -> Block:
    """`block` as one playing of its deals. The bots that are not at a `tested` position are opponents.

    The example bots keep nothing between games, so as opponents they serve every repeat.
    """
    own = (at in tested or not is_example(bot) for at, bot in enumerate(block.lineup))
    return replace(block, repeats=tuple(repeat * each for each in own))


class Repeats:
    """Has each of `jobs`, which want no games yet, play the games `numbers`, and keeps them in step."""

    def __init__(self, jobs: Sequence[Job], numbers: range, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._finished: dict[Job, deque[Record]] = {job: deque() for job in jobs}
        self._numbers = numbers
        self._wanted = 0
        self._want_more()

    def step(self) -> list[Played]:
        """As `Dispatcher.step`. Follow it with `deals`."""
        played = self._dispatcher.step()
        for job, result in played:
            if job in self._finished:
                self._finished[job] += result.records
        self._want_more()
        return played

    def deals(self) -> Iterator[tuple[Record, ...]]:
        """The next deals that every job has played, in order, each as one record for each job."""
        while all(self._finished.values()):
            yield tuple([records.popleft() for records in self._finished.values()])

    def _want_more(self) -> None:
        """Only a little past the slowest job, or a quick bot would play games that nobody needs.

        The steps start small, which keeps the first blocks short for a question that is soon answered.
        """
        jobs = self._finished
        soon = int(self._dispatcher.status().rate * _SECONDS_AHEAD / len(jobs))
        ahead = max(_FEWEST_AHEAD, min(soon, self._wanted // 3))
        unsent = max(job.waiting for job in jobs)
        if unsent <= ahead // 2 and (more := self._numbers[self._wanted :][:ahead]):
            self._wanted += len(more)
            for job in jobs:
                job.want(more)
                self._dispatcher.add(job)

"""A review's matches: one for the first playing of each game, and one for each later playing."""

from dataclasses import replace

from arena.execution.block import Block, BlockResult
from arena.execution.job import Job
from arena.matches.repeats import repeated
from arena.matches.spec import MatchSpec
from arena.referee.review.notes import Rerun


class Playing(Job):
    """The `repeat`-th playing of each game, from 0. Its sandboxes see no other."""

    def __init__(self, spec: MatchSpec, repeat: int = 0) -> None:
        super().__init__(repeated(replace(spec.template, review=True), repeat, tested=()), spec.names)

    @property
    def can_be_cut(self) -> bool:
        """A review does not go on with an empty seat."""
        return super().can_be_cut and not self.given_up


class Reruns(Playing):
    """One block may hold reruns for different habits, so there are fewer of these jobs than habits."""

    def __init__(self, spec: MatchSpec, repeat: int) -> None:
        super().__init__(spec, repeat)
        self._queue: dict[int, Rerun] = {}
        self._added = 0

    def add(self, reruns: list[Rerun]) -> None:
        self._queue.update(enumerate(reruns, self._added))
        self.want(range(self._added, self._added + len(reruns)))
        self._added += len(reruns)

    def cut(self, games: int, seconds: float) -> Block:
        block = super().cut(games, seconds)
        return replace(block, reruns=[self._queue[place] for place in block.numbers])

    def take(self, result: BlockResult) -> list[Rerun]:
        """What its records are of. Results must be given in the order of their release."""
        first = self._added - len(self._queue)
        return [self._queue.pop(place) for place in range(first, first + len(result.records))]

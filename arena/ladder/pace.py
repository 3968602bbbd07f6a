"""How long games take, learnt bot by bot, so that it carries over to matches not yet begun."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from arena.ladder.job import Job
from arena.worker.block import BlockResult

_SAMPLE = 32  # games of a block from which the bots' shares of its time are judged
_FORFEIT_SECONDS = 1e-5
_NOTICEABLE_SECONDS = 0.005


class Workload(NamedTuple):
    seconds: float
    """For one worker."""
    dominant: str | None
    """The bot that alone takes most of that time, if one does."""


class Pace:
    """A block's time is shared among its bots in proportion to their thinking."""

    def __init__(self) -> None:
        self._seconds: defaultdict[str, float] = defaultdict(float)
        self._games: defaultdict[str, int] = defaultdict(int)
        self._cost: dict[str, float] = {}

    def learn(self, job: Job, result: BlockResult) -> None:
        if result.given_up or not result.records:
            return
        thinking = [0] * len(job.names)
        for record in result.records[:_SAMPLE]:
            for position, microseconds in zip(record.seating, record.thinking, strict=True):
                thinking[position] += microseconds
        self.add(job.digests, thinking, result.seconds, len(result.records))

    def add(self, digests: Sequence[str], thinking: Sequence[int], seconds: float, games: int) -> None:
        """Count `games` games of one line-up, whose bots thought for so many microseconds each."""
        for bot, share in zip(digests, thinking, strict=True):
            self._seconds[bot] += seconds * (share + 1) / (sum(thinking) + len(thinking))
            self._games[bot] += games
            self._cost[bot] = max(self._seconds[bot] / self._games[bot], _FORFEIT_SECONDS)

    def knows(self, digest: str) -> bool:
        return digest in self._cost

    def of(self, job: Job) -> float | None:
        """The seconds that one game takes. None until each of its bots has played."""
        if job.given_up:
            return _FORFEIT_SECONDS
        if not job.bots <= self._cost.keys():
            return None
        return sum(self._cost[bot] for bot in job.digests)

    def workload(self, jobs: Iterable[Job]) -> Workload | None:
        """The time that all the games left will take. A bot not yet seen counts as a middling one."""
        if not self._cost:
            return None
        middling = sorted(self._cost.values())[(len(self._cost) - 1) // 2]
        seconds: defaultdict[str, float] = defaultdict(float)
        slow = set()
        for job in jobs:
            if job.given_up:
                continue
            for name, bot in zip(job.names, job.digests, strict=True):
                cost = self._cost.get(bot, middling)
                seconds[name] += cost * job.left
                if cost > max(3 * middling, _NOTICEABLE_SECONDS):
                    slow.add(name)
        total = sum(seconds.values())
        return Workload(total, next((name for name in slow if seconds[name] > total / 2), None))

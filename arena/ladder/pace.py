"""How long games take, learnt bot by bot, so that it carries over to matches not yet begun."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from arena.ladder.job import Job
from arena.worker.block import BlockResult

_SAMPLE = 32  # games of a block from which the bots' shares of its time are judged
_MEMORY = 0.9
_FULL_BATCH = 256
_FORFEIT_SECONDS = 1e-5
_NOTICEABLE_SECONDS = 0.005


class Workload(NamedTuple):
    seconds: float
    """For one worker."""
    dominant: str | None
    """The bot that alone takes most of that time, if one does."""


class _Usage(NamedTuple):
    """One bot's totals, in which old blocks fade."""

    seconds: float = 0.0
    thinking: float = 0.0
    games: float = 0.0


class Pace:
    """A block's time is shared among its bots in proportion to their thinking."""

    def __init__(self) -> None:
        self._usage: dict[str, _Usage] = {}
        self._cost: dict[str, float] = {}

    def learn(self, job: Job, result: BlockResult) -> None:
        if result.given_up or not result.records:
            return
        sample, thinking = result.records[:_SAMPLE], [0.0] * len(job.names)
        for record in sample:
            for position, microseconds in zip(record.seating, record.thinking, strict=True):
                thinking[position] += microseconds * len(result.records) / len(sample)
        self.add(job.digests, thinking, result.seconds, len(result.records))

    def add(self, digests: Sequence[str], thinking: Sequence[float], seconds: float, games: int) -> None:
        """Count `games` games of one line-up, whose bots thought for so many microseconds each."""
        for bot, thought in zip(digests, thinking, strict=True):
            new = seconds * (thought + 1) / (sum(thinking) + len(thinking)), thought / 1e6, games
            old = self._usage.get(bot, _Usage())
            usage = self._usage[bot] = _Usage(*(_MEMORY * a + b for a, b in zip(old, new, strict=True)))
            self._cost[bot] = max(usage.seconds / usage.games, _FORFEIT_SECONDS)

    def knows(self, digest: str) -> bool:
        return digest in self._cost

    def of(self, job: Job) -> float | None:
        """The seconds that one game takes. None until each of its bots has played."""
        if job.given_up:
            return _FORFEIT_SECONDS
        if not job.bots <= self._cost.keys():
            return None
        return sum(self._cost[bot] for bot in job.digests)

    def games_in(self, job: Job, seconds: float) -> float | None:
        """How many games a block of this length should offer.

        A block of few games spends its time on round trips, which more games would share. Its pace alone
        would keep every later block as small, so up to a full batch only the bots' thinking counts.
        """
        if (pace := self.of(job)) is None:
            return None
        known = (self._usage[bot] for bot in job.digests if bot in self._usage)
        thinking = max(sum(usage.thinking / usage.games for usage in known), _FORFEIT_SECONDS)
        return max(seconds / pace, min(seconds / thinking, _FULL_BATCH))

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

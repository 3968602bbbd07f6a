"""How long games take, learnt bot by bot, so that it carries over to matches not yet begun."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from arena.execution.block import BlockResult
from arena.execution.job import Job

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


class _Totals(NamedTuple):
    """Totals with exponential decay."""

    seconds: float = 0.0
    thinking: float = 0.0
    games: float = 0.0

    def after(self, seconds: float, thinking: float, games: int) -> "_Totals":
        return _Totals(
            *(_MEMORY * old + new for old, new in zip(self, (seconds, thinking, games), strict=True))
        )


class Pace:
    """A line-up that has played has its own pace. For any other it is the sum of its bots' shares.

    A block's time is shared among its bots in proportion to their thinking.
    """

    def __init__(self) -> None:
        self._lineups: dict[tuple[str, ...], _Totals] = {}
        self._bots: dict[str, _Totals] = {}

    def learn(self, job: Job, result: BlockResult) -> None:
        if result.losses or not result.records:
            return
        sample, thinking = result.records[:_SAMPLE], [0.0] * len(job.names)
        for record in sample:
            for position, microseconds in zip(record.seating, record.thinking, strict=True):
                thinking[position] += microseconds * len(result.records) / len(sample)
        self.add(job.digests, thinking, result.seconds, len(result.records))

    def add(self, digests: Sequence[str], thinking: Sequence[float], seconds: float, games: int) -> None:
        """Count `games` games of one line-up, whose bots thought for so many microseconds each."""
        lineup, total = tuple(digests), sum(thinking)
        self._lineups[lineup] = self._lineups.get(lineup, _Totals()).after(seconds, total / 1e6, games)
        for bot, thought in zip(digests, thinking, strict=True):
            share = (thought + 1) / (total + len(thinking))
            self._bots[bot] = self._bots.get(bot, _Totals()).after(seconds * share, thought / 1e6, games)

    def knows(self, digest: str) -> bool:
        return digest in self._bots

    def of(self, job: Job) -> float | None:
        """The seconds that one game takes. None until each of its bots has played."""
        if job.is_walkover:
            return _FORFEIT_SECONDS
        parts = self._parts(job)
        return max(sum(part.seconds / part.games for part in parts), _FORFEIT_SECONDS) if parts else None

    def games_in(self, job: Job, seconds: float) -> float | None:
        """How many games a block of this length should offer.

        A block of few games spends its time on round trips, which more games would share. Its pace alone
        would keep every later block as small, so up to a full batch only the bots' thinking counts.
        """
        if (pace := self.of(job)) is None:
            return None
        thinking = max(sum(part.thinking / part.games for part in self._parts(job)), _FORFEIT_SECONDS)
        return max(seconds / pace, min(seconds / thinking, _FULL_BATCH))

    def workload(self, jobs: Iterable[Job]) -> Workload | None:
        """The time that all the games left will take. A bot not yet seen counts as an average one."""
        if not self._bots:
            return None
        costs = {bot: max(each.seconds / each.games, _FORFEIT_SECONDS) for bot, each in self._bots.items()}
        middling = sorted(costs.values())[(len(costs) - 1) // 2]
        seconds: defaultdict[str, float] = defaultdict(float)
        slow = set()
        for job in jobs:
            shares = [costs.get(bot, middling) for bot in job.digests]
            scale = (self.of(job) or sum(shares)) / sum(shares)
            for name, share in zip(job.names, shares, strict=True):
                seconds[name] += scale * share * job.left
                if scale * share > max(3 * middling, _NOTICEABLE_SECONDS):
                    slow.add(name)
        total = sum(seconds.values())
        return Workload(total, next((name for name in slow if seconds[name] > total / 2), None))

    def _parts(self, job: Job) -> list[_Totals]:
        if own := self._lineups.get(job.digests):
            return [own]
        return [self._bots[bot] for bot in job.digests] if job.bots <= self._bots.keys() else []

"""A pool that plays no UNO: it hands back records after the time that its bots would have taken."""

import heapq
from collections import Counter, defaultdict

from arena.bots.package import Package
from arena.config.settings import Settings
from arena.execution.block import Block, BlockResult
from arena.execution.job import Job
from arena.execution.pool.interface import Reply
from arena.record.game import Record
from arena.record.keys import seating

QUICK = 0.0002
DRAIN_SECONDS = 0.05
START_SECONDS = 0.5


def job_of(*names, games):
    lineup = tuple(Package(name, b"") for name in names)
    return Job(Block(lineup, Settings(), "process", "seed", "+".join(names), ()), names, [range(games)])


def record_of(number, costs):
    seats = seating(number, len(costs))
    thinking = tuple(round(costs[position] * 1e6) for position in seats)
    zeros = (0,) * len(costs)
    places = (1, *[2] * (len(costs) - 1))
    return Record(
        number, seats, places, 0, zeros, 1, (9,) * len(costs), thinking, zeros, zeros, "process", b""
    )


class SimulatedPool:
    """`costs` gives the seconds a game that each bot takes, by digest. `outcome` may spoil a result."""

    def __init__(self, workers=2, costs=None, outcome=lambda worker, block, result: result):
        self.now = 1.0
        self.sent = []
        self.starts = 0
        self.working = Counter()
        self._names = [f"worker {number}" for number in range(workers)]
        self._costs = costs or {}
        self._outcome = outcome
        self._free_at = Counter()
        self._warm = defaultdict(set)
        self._replies = []

    def clock(self):
        return self.now

    def workers(self):
        return self._names

    def send(self, worker, ticket, block):
        bots = [package.digest for package in block.lineup]
        costs = [self._costs.get(bot, QUICK) for bot in bots]
        numbers = block.numbers[: 1 + int(block.seconds / sum(costs))]
        seconds = DRAIN_SECONDS + len(numbers) * sum(costs)
        cold = len(set(bots) - self._warm[worker])
        self._warm[worker].update(bots)
        self.starts += cold
        self.sent.append((worker, block))
        self.working[worker] += len(numbers) * sum(costs)
        records = [record_of(number, costs) for number in numbers]
        result = BlockResult(records, seconds, ("",) * len(bots), warm=frozenset(self._warm[worker]))
        outcome = self._outcome(worker, block, result)
        took = cold * START_SECONDS + seconds if isinstance(outcome, BlockResult) else DRAIN_SECONDS
        self._free_at[worker] = max(self._free_at[worker], self.now) + took
        heapq.heappush(self._replies, (self._free_at[worker], ticket, outcome))

    def receive(self, timeout):
        if not self._replies or self._replies[0][0] > self.now + timeout:
            self.now += timeout
            return []
        ended, ticket, outcome = heapq.heappop(self._replies)
        self.now = max(self.now, ended)
        return [Reply(ticket, outcome)]

    def close(self):
        self._replies.clear()

    @property
    def efficiency(self):
        """The share of the workers' time that went into games."""
        return sum(self.working.values()) / len(self._names) / (self.now - 1.0)

"""Cuts matches into blocks, and keeps a pool's workers busy with them."""

import itertools
import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from arena.errors import ArenaError, MachineError
from arena.execution.block import Block, BlockResult
from arena.execution.job import Job
from arena.execution.pace import Pace
from arena.execution.pool.fitted import expect_containers
from arena.execution.pool.interface import Pool
from arena.execution.setbacks import TRIES, Setbacks
from arena.text import Notify

BLOCK_SECONDS = 2.0
"""A block's target duration. It limits what a crash loses, and how long a match holds a worker."""

_SHORTEST_SECONDS = 0.5  # ten times what a block loses while its last tables finish
_LONG_SECONDS = 2 * BLOCK_SECONDS
_MOST_GAMES = 5000  # bounds a result's memory
_FEWEST_UNTIMED, _MOST_UNTIMED = 32, 1000  # games in a block whose pace is not known yet
_FIRST_ROUND_GAMES = 2  # of each match in an even run: few, since a bot may prove slow
CANDIDATES = 2000  # the matches among which a block is chosen, so that a huge ladder's choice stays cheap
_GRACE_SECONDS = 10.0  # how long after the deadline the blocks in play are waited for


class Played(NamedTuple):
    job: Job
    result: BlockResult


class PlayStatus(NamedTuple):
    done: int
    """The games finished in this run."""
    left: int
    rate: float
    """Games a second."""
    seconds_left: float | None
    dominant: str | None
    """The bot that takes most of the time left, if one does."""


@dataclass
class _Load:
    """What one worker is doing."""

    blocks: int = 0
    seconds: float = 0.0
    warm: frozenset[str] = frozenset()
    """The bots that it keeps running."""
    seated: frozenset[str] = frozenset()
    """Those of its latest block."""
    repeats: set[tuple[int, ...]] = field(default_factory=set)
    """Those that it has started sandboxes for."""

    def take(self, job: Job, seconds: float) -> None:
        self.blocks += 1
        self.seconds += seconds
        self.seated = job.bots
        self.warm |= job.bots
        self.repeats.add(job.template.repeats)


class _Sent(NamedTuple):
    job: Job
    block: Block
    worker: str
    expected_seconds: float


class Dispatcher:
    """Plays its jobs, a block at a time from the one that has used least time.

    It stops after `seconds`. With `evenly` it plays in rounds of equal games instead, which shrink as the
    end nears, so that all matches stop at about the same count.
    """

    def __init__(
        self,
        pool: Pool,
        notify: Notify,
        seconds: float | None = None,
        evenly: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._pool = pool
        self._notify = notify
        self._clock = clock
        self._deadline = math.inf if seconds is None else clock() + seconds
        self._level = 0 if evenly else math.inf
        self._jobs: dict[Job, None] = {}
        self._in_play: dict[int, _Sent] = {}
        self._ignored: set[int] = set()
        self._tickets = itertools.count()
        self._loads: dict[str, _Load] = {}
        self.pace = Pace()
        self.patient = False
        """Whether to go on trying when the machine keeps failing, as a league that runs for weeks must."""
        self.reserved = 0
        """How many workers get no new block, since more urgent work needs their cores."""
        self._setbacks = Setbacks()
        self._reported: set[str] = set()
        self._games = 0
        self._wall_seconds = 0.0
        self._played_seconds = 0.0
        self._last_step: float | None = None

    def add(self, job: Job) -> None:
        """Play the games that `job` wants. Add it again if it comes to want more."""
        if job.template.sandbox == "docker":
            expect_containers(self._pool)
        self._jobs[job] = None

    def drop(self, job: Job) -> None:
        """Begin no more blocks of `job`. Those in play still arrive."""
        self._jobs.pop(job, None)
        self._setbacks.clear(job)

    def start_over(self, unused: Sequence[Played] = ()) -> None:
        """Drop every job, and ignore the blocks in play. `unused` are results that the caller throws away."""
        for job in list(self._jobs):
            self.drop(job)
        self._ignored = set(self._in_play)
        self._games -= sum(len(result.records) for _, result in unused)

    @property
    def out_of_time(self) -> bool:
        return self._clock() >= self._deadline

    @property
    def busy(self) -> bool:
        """Whether more results are to come."""
        if self.out_of_time:
            return bool(self._in_play) and self._clock() < self._deadline + _GRACE_SECONDS
        return bool(self._in_play) or any(job.waiting for job in self._jobs)

    def results(self) -> Iterator[Played]:
        """Each block as it ends, until none is left. To stop early, leave the loop and close the pool."""
        while self.busy:
            yield from self.step()

    def step(self, timeout: float = 0.25) -> list[Played]:
        """The blocks that end within `timeout`. Their workers have new ones by the time it returns."""
        if self._setbacks:  # Not after the results come, which would be lost, and may lead to more jobs.
            self._stop_if_hopeless()
        began = self._last_step or self._clock()
        self._fill()
        idle = not self._in_play
        played = []
        for ticket, outcome in self._pool.receive(timeout):
            sent = self._release(ticket)
            if isinstance(outcome, BlockResult) and outcome.notice:
                self._report(outcome.notice)
            if ticket in self._ignored:
                continue
            if isinstance(outcome, ArenaError):
                self._on_error(sent, outcome)
            elif outcome.outages:
                self._on_outage(sent, outcome)
            else:
                played += self._on_result(sent, outcome)
        self._fill()
        if played and self._games == sum(len(result.records) for _, result in played):
            self._wall_seconds = max(result.seconds for _, result in played)  # start-up does not come again
        elif not idle:
            self._wall_seconds += self._clock() - began
        self._last_step = self._clock() if self._in_play else None
        return played

    def has_outage(self, digest: str) -> bool:
        return self._setbacks.tries(digest) > 0

    def is_stalled(self, digest: str) -> bool:
        """Whether this bot's outage has lasted so long that only patience keeps the run going."""
        return self.patient and self._setbacks.hopeless([digest]) is not None

    def leftovers(self) -> list[Played]:
        """Once the time is up: the results that still wait for earlier games of their match."""
        return [each for job in list(self._jobs) for each in self._count(job, job.release(past_gaps=True))]

    def status(self, later: int = 0) -> PlayStatus:
        """`later` is a number of games that are still to be added."""
        left = sum(job.left for job in self._jobs)
        workload = self.pace.workload(self._jobs)
        if workload is None or not (self._games and self._played_seconds and self._wall_seconds):
            return PlayStatus(self._games, left + later, 0.0, None, None)
        rate = self._games / self._wall_seconds
        seconds = workload.seconds * self._wall_seconds / self._played_seconds + later / rate
        seconds = max(0.0, min(seconds, self._deadline - self._clock()))
        return PlayStatus(self._games, left + later, rate, seconds, workload.dominant)

    def _fill(self) -> None:
        """Give each worker a block, and then a second, to start on while its result is being stored."""
        if self.out_of_time:
            return
        self._loads = {name: self._loads.get(name) or _Load() for name in self._pool.workers()}
        usable = list(self._loads.items())[self.reserved :]
        for blocks in (0, 1):
            free = [name for name, load in usable if self._has_room(name, load, blocks)]
            free.sort(key=lambda name: len(self._loads[name].warm))
            while free:
                jobs = self._due()
                if not jobs:
                    return
                self._send(free[-1], jobs, sharers=len(free))
                free.pop()

    def _has_room(self, worker: str, load: _Load, blocks: int) -> bool:
        # Nothing waits behind a very long game or an untried bot, since another worker may be free sooner.
        free = load.blocks == blocks and load.seconds < _LONG_SECONDS
        return free and not self._setbacks.pauses([worker], self._clock())

    def _is_ready(self, job: Job) -> bool:
        paused = self._setbacks and self._setbacks.pauses([job, *job.bots], self._clock())
        return job.can_be_cut and not paused

    def _due(self) -> list[Job]:
        """The jobs that may have a block now. In an even run, this opens the next round when one is over."""
        due = (job for job in self._jobs if job.begun < self._level and self._is_ready(job))
        if jobs := list(itertools.islice(due, CANDIDATES)):
            return jobs
        if waiting := list(filter(self._is_ready, self._jobs)):
            self._level = self._next_level(sorted(waiting, key=lambda job: job.begun))
            return self._due()
        return []

    def _next_level(self, jobs: list[Job]) -> int:
        """The count of games up to which one round's time brings the matches that are behind."""
        workers = len(self._loads)
        time_left = max(0.0, self._deadline - self._clock())
        seconds = min(BLOCK_SECONDS * max(len(jobs), workers), time_left * workers / 3)
        level, paces = math.inf, 0.0
        for job in jobs:
            if job.begun >= level:
                break
            pace = BLOCK_SECONDS / (self.pace.games_in(job, BLOCK_SECONDS) or _FIRST_ROUND_GAMES)
            seconds += job.begun * pace
            paces += pace
            level = seconds / paces
        seats = len(jobs[0].names)
        return (max(int(level), jobs[0].begun) // seats + 1) * seats  # whole turns of the seating

    def _send(self, worker: str, jobs: list[Job], sharers: int) -> None:
        load = self._loads[worker]
        job = self._choose(jobs, load)
        self._jobs[job] = self._jobs.pop(job)  # to the back of the queue
        pace = self.pace.of(job)
        games = min(self._block_games(job, pace, len(jobs), sharers), self._level - job.begun)
        seconds = min(BLOCK_SECONDS * (1.5 if pace else 1), (self._deadline - self._clock()) / 2)
        block = job.cut(int(games), max(seconds, 0.0))
        expected = min(pace * len(block.numbers), seconds + pace) if pace else _LONG_SECONDS + BLOCK_SECONDS
        job.seconds += expected
        load.take(job, expected)
        ticket = next(self._tickets)
        self._in_play[ticket] = _Sent(job, block, worker, expected)
        self._pool.send(worker, ticket, block)

    def _choose(self, jobs: list[Job], load: _Load) -> Job:
        """Of the matches that have used about the least time, the one with the fewest sandboxes to start.

        One worker at a time tries a new bot, if the others have anything else to do: it may never start.
        A worker takes another's repeat only when it has no other games, since that needs new sandboxes.
        """
        playing = {bot for sent in self._in_play.values() for bot in sent.job.bots}
        untried = {bot for bot in playing if not self.pace.knows(bot)}
        others = {repeats for each in self._loads.values() for repeats in each.repeats} - load.repeats
        return min(
            jobs,
            key=lambda job: (
                not untried.isdisjoint(job.bots),
                job.template.repeats in others,
                round(job.seconds / BLOCK_SECONDS),
                len(job.bots - load.warm),
            ),
        )

    def _block_games(self, job: Job, pace: float | None, matches: int, sharers: int) -> int:
        """Blocks shrink as the work runs out, so that all workers finish together."""
        backlog = job.waiting * matches
        if pace is None:
            return min(max(math.ceil(backlog / sharers), _FEWEST_UNTIMED), _MOST_UNTIMED)
        seconds = min(max(backlog * pace / (2 * len(self._loads)), _SHORTEST_SECONDS), BLOCK_SECONDS)
        games = min(max(1, round(self.pace.games_in(job, seconds) or 0)), _MOST_GAMES)
        return job.waiting if job.waiting < 1.25 * games else games

    def _release(self, ticket: int) -> _Sent:
        sent = self._in_play.pop(ticket)
        sent.job.seconds -= sent.expected_seconds
        if load := self._loads.get(sent.worker):
            load.blocks -= 1
            load.seconds -= sent.expected_seconds
        return sent

    def _on_result(self, sent: _Sent, result: BlockResult) -> list[Played]:
        job = sent.job
        job.seconds += result.seconds
        self._setbacks.clear(sent.worker, job)
        self._setbacks.clear(*(bot for at, bot in enumerate(job.digests) if at not in sent.block.given_up))
        if load := self._loads.get(sent.worker):
            load.warm = result.warm | load.seated if load.blocks else result.warm
        if not sent.block.walkover:
            self.pace.learn(job, result)
        self._played_seconds += result.seconds
        return self._count(job, job.finish(sent.block, result))

    def _count(self, job: Job, results: list[BlockResult]) -> list[Played]:
        if not job.left:
            self.drop(job)
        self._games += sum(len(result.records) for result in results)
        return [Played(job, result) for result in results]

    def _on_outage(self, sent: _Sent, result: BlockResult) -> None:
        """The bot's matches wait, and the others go on."""
        sent.job.take_back(sent.block)
        for position, cause in result.outages.items():
            self._setbacks.add(sent.job.digests[position], cause, self._clock())
            self._report(f"{sent.job.names[position]} cannot be built now, so its games wait: {cause}")

    def _on_error(self, sent: _Sent, error: ArenaError) -> None:
        if not isinstance(error, MachineError):
            raise error
        sent.job.take_back(sent.block)
        # A worker that fails at everything says nothing of these games.
        if sent.job in self._jobs and not self._setbacks.tries(sent.worker):
            self._setbacks.add(sent.job, str(error), self._clock())
        self._setbacks.add(sent.worker, str(error), self._clock())
        if load := self._loads.get(sent.worker):
            load.warm = frozenset()
        self._report(f"Some games will be played again: {error}")

    def _report(self, notice: str) -> None:
        if notice not in self._reported:
            self._reported.add(notice)
            self._notify(notice)

    def _stop_if_hopeless(self) -> None:
        """Once every worker keeps failing, or every match that is left does."""
        if self.patient and self._games:
            return
        workers = [self._setbacks.hopeless([worker]) for worker in self._loads]
        matches = [] if self.patient else [self._setbacks.hopeless([job, *job.bots]) for job in self._jobs]
        for causes in (workers, matches):
            if causes and all(causes):
                raise MachineError(f"play failed {TRIES} times in a row, and no bot is to blame: {causes[0]}")

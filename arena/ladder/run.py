"""Runs a ladder: plays the missing games. Nothing else stores games."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from arena.config.ladder import LadderConfig
from arena.execution.dispatcher import Dispatcher, Played, PlayStatus
from arena.execution.fault_notices import FaultNotices
from arena.execution.job import Job
from arena.formats.plan import Plan
from arena.formats.types import Entrant
from arena.ladder.benching import is_failing, reason_to_bench
from arena.ladder.entrants import entrants_of
from arena.ladder.fixtures import Fixtures
from arena.ladder.season import open_season
from arena.record.identity import MatchKey, Version, game_id
from arena.sandbox.choice import SandboxChoice
from arena.store.entries import EntryStatus
from arena.store.store import Store
from arena.text import Notify

_POLL_SECONDS = 1.0  # between looks at the store for submissions and withdrawals
_REPORT_SECONDS = 0.25
_OVERHEAD_SHARE = (
    0.05  # of the time, at most, for planning and again for reporting: both grow with the ladder
)


class RunUpdate(NamedTuple):
    status: PlayStatus
    idle_until: datetime | None
    """Set while there is nothing to play, and the run waits for submissions."""


@dataclass
class _Fixture:
    key: MatchKey
    job: Job
    games: int


class LadderRun:
    """The caller holds the store's lock. Making one opens the season."""

    def __init__(
        self,
        ladder: LadderConfig,
        store: Store,
        dispatcher: Dispatcher,
        choice: SandboxChoice,
        notify: Notify,
    ) -> None:
        self._ladder = ladder
        self._store = store
        self._dispatcher = dispatcher
        self._choice = choice
        self._notify = notify
        self.season = open_season(ladder, store, notify)
        self._fixtures = Fixtures(ladder, store, self.season)
        self._by_job: dict[Job, _Fixture] = {}
        self._by_key: dict[MatchKey, _Fixture] = {}
        self._fault_notices = FaultNotices()
        self._said: set[str] = set()
        self._entrants = self._read_entrants()
        self._next_poll = self._next_plan = 0.0
        self._outdated = False
        self._later_games = 0
        self.plan = self._replan()

    def play(self) -> Iterator[RunUpdate]:
        """Play to the end, and yield the progress a few times a second."""
        next_report = 0.0
        while True:
            self._poll_entries()
            if self._outdated and (time.monotonic() >= self._next_plan or not self._dispatcher.busy):
                self.plan = self._replan()
            if not self._dispatcher.busy and (self._dispatcher.out_of_time or not self.plan.idle_until):
                return
            if played := self._dispatcher.step():
                self._store_blocks(played)
            if (began := time.monotonic()) >= next_report:
                report = RunUpdate(self.status(), None if self._dispatcher.busy else self.plan.idle_until)
                next_report = began + max(_REPORT_SECONDS, (time.monotonic() - began) / _OVERHEAD_SHARE)
                yield report

    def status(self) -> PlayStatus:
        return self._dispatcher.status(self._later_games)

    def _read_entrants(self) -> list[Entrant]:
        return entrants_of(self._ladder, self._store.entries.all())

    def _poll_entries(self) -> None:
        """A run that is about to end looks once more, so that it misses no submission made before then."""
        if time.monotonic() < self._next_poll and (self._dispatcher.busy or self.plan.idle_until):
            return
        self._next_poll = time.monotonic() + _POLL_SECONDS
        before, self._entrants = self._entrants, self._read_entrants()
        for news in _changes(before, self._entrants):
            self._notify(news)
        until = self.plan.idle_until
        if before != self._entrants or (until and (until <= _now() or self._store.entries.closed)):
            self._outdated, self._next_plan = True, 0.0

    def _replan(self) -> Plan:
        began = time.monotonic()
        plan = self._fixtures.plan(self._entrants, _now())
        if plan.memory != self._fixtures.memory:
            self._store.seasons.remember(self.season, plan.memory)
            self._fixtures.memory = plan.memory
        self._schedule(plan)
        self._later_games = max(0, plan.expected_games - sum(job.left for job in self._by_job))
        for note in plan.notes:
            if note not in self._said:
                self._said.add(note)
                self._notify(note)
        self._outdated = False
        self._next_plan = began + (time.monotonic() - began) / _OVERHEAD_SHARE
        return plan

    def _schedule(self, plan: Plan) -> None:
        wanted = dict(plan.matches)
        for fixture in list(self._by_key.values()):
            if fixture.key not in wanted:
                self._dispatcher.drop(fixture.job)
                if not fixture.job.in_play:
                    del self._by_key[fixture.key], self._by_job[fixture.job]
        if not wanted:
            return
        sandbox = self._choice.kind_for(self._fixtures.packages_for(plan))
        for key, games in wanted.items():
            if key not in self._by_key:
                job = self._fixtures.job(key, games, sandbox, self.season.seed)
                self._by_key[key] = self._by_job[job] = _Fixture(key, job, games)
            fixture = self._by_key[key]
            for gap in self._fixtures.missing(key, games) if games > fixture.games else ():
                fixture.job.want(range(max(gap.start, fixture.games), gap.stop))
            fixture.games = max(games, fixture.games)
            self._dispatcher.add(fixture.job)

    def _store_blocks(self, played: list[Played]) -> None:
        """Store blocks with one write to the disk, and then report faults and benchings."""
        with self._store.transaction():
            for job, result in played:
                key = self._by_job[job].key
                self._fixtures.matches[key] = self._store.games.add(
                    self._fixtures.matches.get(key) or self._store.matches.begin(self.season, key),
                    result.records,
                    seconds=result.seconds,
                    wall_clock=result.wall_clock,
                    failures=result.failures,
                    given_up=result.given_up,
                )
            benched = [news for job, _ in played for news in self._bench_failures(self._by_job[job].key)]
        self._outdated |= not all(job.left for job, _ in played)
        # Under `continuous`, any block can show a bot to be too slow to wait for.
        self._outdated |= any(stage.kind == "continuous" for stage in self._ladder.stages)
        for job, result in played:
            key = self._by_job[job].key
            for bot, output in zip(key.lineup, result.output, strict=True):
                self._store.logs.append(bot, output)
            name_game = partial(game_id, self._fixtures.matches[key].tag)
            for bot, notice in self._fault_notices.news(key.lineup, result, name_game):
                self._notify(f"{notice}\n  Its log: {self._store.logs.path(bot)} (`arena logs` shows it)")
        for news in benched:
            self._notify(news)
            self._next_poll = 0.0

    def _bench_failures(self, key: MatchKey) -> Iterator[str]:
        match = self._fixtures.matches[key]
        for bot in (bot for at, bot in enumerate(key.lineup) if is_failing(match, at)):
            entry = self._store.entries.named(bot.name)
            if entry.playing != bot.number or entry.status is not EntryStatus.ACTIVE:
                continue
            if reason := self._reason_to_bench(bot):
                self._store.entries.set_status(bot.name, EntryStatus.BENCHED, reason)
                until = "its files change" if entry.listed else "it is submitted again"
                yield f"{bot.name} is benched until {until}, because {reason}"

    def _reason_to_bench(self, bot: Version) -> str | None:
        unfinished = any(bot in key.lineup and fixture.job.left for key, fixture in self._by_key.items())
        matches = [match for key, match in self._fixtures.matches.items() if bot in key.lineup]
        return reason_to_bench(bot, matches, has_more_to_play=unfinished)


def _now() -> datetime:
    return datetime.now(UTC)


def _changes(before: list[Entrant], after: list[Entrant]) -> Iterator[str]:
    playing = {(entrant.name, entrant.version) for entrant in before if not entrant.benched}
    for entrant in after:
        if not entrant.benched and (entrant.name, entrant.version) not in playing:
            yield f"{entrant.name} was submitted, as version {entrant.version}."
    for name in sorted({entrant.name for entrant in before} - {entrant.name for entrant in after}):
        yield f"{name} was withdrawn."

"""Runs a ladder: plays the missing games. Nothing else stores games."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from arena.config.ladder import LadderConfig
from arena.errors import InputError
from arena.execution.dispatcher import Dispatcher, Played, PlayStatus
from arena.execution.fault_notices import FaultNotices
from arena.formats.plan import Plan
from arena.ladder.benching import fails_all, keeps_timing_out, reason_to_bench
from arena.ladder.fixtures import Fixtures
from arena.ladder.roll import Roll
from arena.ladder.schedule import Schedule
from arena.ladder.season import open_season
from arena.record.identity import Version, game_id
from arena.sandbox.choice import SandboxChoice
from arena.store.entries import EntryStatus
from arena.store.store import Store
from arena.text import Notify

_POLL_SECONDS = 1.0  # between looks at the store for submissions, withdrawals and a new revision
_REPORT_SECONDS = 0.25
_OVERHEAD_SHARE = 0.05
"""Of the time, at most, for planning and again for reporting: both grow with the ladder."""


class RunUpdate(NamedTuple):
    status: PlayStatus
    idle_until: datetime | None
    """Set while there is nothing to play, and the run waits for submissions."""


class _Revised(Exception):
    """Another command has changed the store in a way that outdates what the run holds in memory."""


class LadderRun:
    """The caller holds the store's lock. Making one opens the season, and drops the dispatcher's other jobs.

    When the store has a new revision, it starts over from what is stored, as if it had been stopped.
    """

    def __init__(
        self,
        ladder: LadderConfig,
        store: Store,
        dispatcher: Dispatcher,
        choice: SandboxChoice,
        notify: Notify,
        *,
        hosted: bool = False,
        close_calls: bool = False,
    ) -> None:
        self._ladder = ladder
        self._store = store
        self._dispatcher = dispatcher
        self._choice = choice
        self._notify = notify
        self.season = open_season(ladder, store, notify)
        if hosted and ladder.settings.deals == "shared":
            store.seasons.disclose(self.season)
        if close_calls:
            self.season = store.seasons.play_close_calls(self.season)
        self._roll = Roll(ladder, store, notify, hosted=hosted)
        self._fault_notices = FaultNotices()
        self._said: set[str] = set()
        self._start()

    def _start(self, unstored: Sequence[Played] = ()) -> None:
        self._dispatcher.start_over(unstored)
        while True:
            self._load()
            with suppress(_Revised), self._unless_revised():
                self.plan = self._replan()
                return
            self._dispatcher.start_over()

    def _load(self) -> None:
        with self._store.snapshot():
            self._revision = self._store.revision()
            self._fixtures = Fixtures(self._ladder, self._store, self.season)
            self._roll.reload()
        self._schedule = Schedule(self._fixtures, self._dispatcher, self._choice, self.season.seed)
        self._failing: set[Version] = set()
        """The bots that have failed every match so far."""
        self._stalled: frozenset[Version] = frozenset()
        """They stay so for this run, which also gets them opponents when they catch up."""
        self._next_poll = self._next_plan = 0.0
        self._outdated = False

    def play(self) -> Iterator[RunUpdate]:
        """Play to the end, and yield the progress a few times a second."""
        next_report = 0.0
        while True:
            played: list[Played] = []
            try:
                with self._unless_revised():
                    self._keep_up()
                over = not self._dispatcher.busy and (
                    self._dispatcher.out_of_time or not self.plan.idle_until
                )
                played = self._dispatcher.leftovers() if over else self._dispatcher.step()
                self._store_blocks(played)
                if over:
                    return
            except _Revised:
                self._notify("Another command has changed the results. The games in play begin again.")
                self._start(unstored=played)
            if (began := time.monotonic()) >= next_report:
                report = RunUpdate(self.status(), None if self._dispatcher.busy else self.plan.idle_until)
                next_report = began + max(_REPORT_SECONDS, (time.monotonic() - began) / _OVERHEAD_SHARE)
                yield report

    def status(self) -> PlayStatus:
        return self._dispatcher.status(self._schedule.later_games)

    def _check_revision(self) -> None:
        """Call it first in each transaction."""
        if self._store.revision() != self._revision:
            raise _Revised

    @contextmanager
    def _unless_revised(self) -> Iterator[None]:
        """A bot's files are read when its match is due, and it may have been erased since the last poll."""
        try:
            yield
        except InputError:
            self._check_revision()
            raise

    def _keep_up(self) -> None:
        """Follow the entries and the results, and give the dispatcher what is due."""
        self._poll_entries()
        if self._outdated and time.monotonic() >= self._next_plan:
            self.plan = self._replan()
        self._schedule.top_up()
        if self._outdated and not (self._dispatcher.busy or self._dispatcher.out_of_time):
            self.plan = self._replan()

    def _poll_entries(self) -> None:
        """A run that is about to end looks once more, so that it misses no submission made before then."""
        if time.monotonic() < self._next_poll and (self._dispatcher.busy or self.plan.idle_until):
            return
        self._next_poll = time.monotonic() + _POLL_SECONDS
        packages = self._fixtures.packages.items()
        stalled = self._stalled | {bot for bot, each in packages if self._dispatcher.is_stalled(each.digest)}
        with self._store.snapshot():
            self._check_revision()
            changed, self._stalled = self._roll.update() or stalled != self._stalled, stalled
        until = self.plan.idle_until
        if changed or (until and (until <= _now() or self._store.entries.closed)):
            self._outdated, self._next_plan = True, 0.0

    def _replan(self) -> Plan:
        began = time.monotonic()
        plan = self._fixtures.plan(self._roll.entrants, _now(), self._stalled)
        if plan.memory != self._fixtures.memory:
            with self._store.transaction():
                self._check_revision()
                self._store.seasons.remember(self.season, plan.memory)
            self._fixtures.memory = plan.memory
        self._dispatcher.patient = plan.idle_until is not None
        self._schedule.follow(plan)
        for note in plan.notes:
            if note not in self._said:
                self._said.add(note)
                self._notify(note)
        self._outdated = False
        self._next_plan = began + (time.monotonic() - began) / _OVERHEAD_SHARE
        self._schedule.top_up()
        return plan

    def _store_blocks(self, played: list[Played]) -> None:
        """Store blocks with one write to the disk, and then report faults and benchings."""
        if not played:
            return
        blocks = [(self._schedule.key_of(job), job, result) for job, result in played]
        with self._store.transaction():
            self._check_revision()
            for key, job, result in blocks:
                match = self._store.games.add(
                    self._fixtures.matches.get(key) or self._store.matches.begin(self.season, key),
                    result.records,
                    seconds=result.seconds,
                    wall_clock=result.wall_clock,
                    failures=dict(job.failures.counts),
                    given_up=job.given_up,
                )
                self._fixtures.keep(match)
                self._schedule.probation.note(key, result.records)
                # Inside the transaction, so that no log is written after its bot has been erased.
                for bot, output in zip(key.lineup, result.output, strict=True):
                    self._store.logs.append(bot, output)
            benched = self._bench_failures({bot for key, _, _ in blocks for bot in key.lineup})
        self._outdated |= not all(job.left for job, _ in played)
        # Under `continuous`, any block can show a bot to be too slow to wait for.
        self._outdated |= any(stage.kind == "continuous" for stage in self._ladder.stages)
        for key, _, result in blocks:
            match = self._fixtures.matches[key]
            for bot, notice in self._fault_notices.news(match.shown, result, partial(game_id, match.tag)):
                # The file of a renamed bot's log has its first name.
                where = f"{self._store.logs.path(bot)} (`arena logs` shows it)"
                self._notify(
                    f"{notice}\n  Its log: {where if bot in key.lineup else '`arena logs` shows it'}"
                )
        for news in benched.values():
            self._notify(news)
            self._next_poll = 0.0

    def _bench_failures(self, seated: set[Version]) -> dict[Version, str]:
        """The news of each bot that is benched. One benching can leave another bot with no more to play."""
        failing = {bot for bot in seated if fails_all(bot, self._fixtures.of(bot))}
        self._failing = (self._failing - seated) | failing
        benched: dict[Version, str] = {}
        due = failing
        while news := {bot: text for bot in sorted(due) if (text := self._bench(bot, benched))}:
            benched |= news
            due = self._failing = self._failing - news.keys()
        for bot in seated:
            if bot in benched or self._schedule.probation.has_failed(bot):
                self._schedule.probation.end(bot, passed=bot not in benched)
        return benched

    def _bench(self, bot: Version, benched: dict[Version, str]) -> str | None:
        entry, matches = self._store.entries.find(bot.name), self._fixtures.of(bot)
        if not entry or entry.playing != bot.number or entry.status is not EntryStatus.ACTIVE:
            return None
        early = self._schedule.probation.has_failed(bot) or keeps_timing_out(bot, matches)
        more = self._schedule.has_more_for(bot, benched)
        if (more and not early) or not (reason := reason_to_bench(bot, matches, has_more_to_play=more)):
            return None
        self._store.entries.set_status(bot.name, EntryStatus.BENCHED, reason)
        until = "its files change" if entry.listed else "it is submitted again"
        return f"{entry.shown} is benched until {until}, because {reason}"


def _now() -> datetime:
    return datetime.now(UTC)

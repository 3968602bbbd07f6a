"""The use cases that play a ladder's games, or have them played again."""

import time
from dataclasses import replace
from pathlib import Path

from arena.api.progress import Reporter
from arena.api.results import DryRunResult, RunResult
from arena.api.rows import BotRow
from arena.config.ladder import LadderConfig, load_ladder
from arena.entries.admission import Admission
from arena.entries.listed import as_if_admitted, read_listed
from arena.execution.dispatcher import Dispatcher
from arena.execution.pool.interface import Pool
from arena.ladder import voiding
from arena.ladder.forecast import forecast
from arena.ladder.run import LadderRun, RunUpdate
from arena.report.progress import summary
from arena.report.standings.ladder import assessed, ladder_standings
from arena.sandbox.choice import SandboxChoice
from arena.store.running import RunProgress
from arena.store.store import Store
from arena.text import Notify


def run(
    ladder: LadderConfig,
    pool: Pool,
    choice: SandboxChoice,
    seconds: float | None,
    reporter: Reporter,
    *,
    close_calls: bool = False,
) -> RunResult:
    with Store.for_writing(ladder.path) as store, store.running.lock():
        # A continuous ladder evens out its own games, and must not wait for a slow bot.
        evenly = seconds is not None and all(stage.kind != "continuous" for stage in ladder.stages)
        dispatcher = Dispatcher(pool, reporter.notify, seconds, evenly)
        Admission(ladder, store).take_listed(reporter.notify)
        under_way = LadderRun(ladder, store, dispatcher, choice, reporter.notify, close_calls=close_calls)
        if under_way.plan.matches:
            reporter.notify(f"Season {under_way.season.number}, seed hash {under_way.season.seed_hash}")
        began = time.monotonic()
        for update in under_way.play():
            report_progress(update, store, reporter)
        status = under_way.status()
        if status.done or not status.left:
            reporter.notify(
                summary(status.done, time.monotonic() - began) if status.done else "Nothing new to play."
            )
        report = ladder_standings(ladder, store)
        if ladder.marks:
            report = assessed(report, ladder, store)
    report = replace(report, sandbox=report.sandbox or choice.kind)
    return RunResult(report.games, BotRow._all_of(report), report, False, status.done, not status.left)


def report_progress(update: RunUpdate, store: Store, reporter: Reporter) -> None:
    """Report it here, and publish it for other commands."""
    status, until = update
    remark = f"Waiting for submissions until {until.astimezone():%Y-%m-%d %H:%M %Z}" if until else ""
    if remark:
        reporter.status(remark, status.done)
    else:
        reporter.playing(status)
    total = status.done + status.left
    store.running.publish(RunProgress(status.done, total, status.rate, status.seconds_left, remark))


def dry_run(
    ladder: LadderConfig, pool: Pool, choice: SandboxChoice, notify: Notify, *, close_calls: bool = False
) -> DryRunResult:
    with Store.for_reading(ladder.path) as store:
        listed = read_listed(ladder, store, notify)
        packages = {bot.name: bot.package for bot in listed if bot.package}
        found = forecast(
            ladder,
            store,
            as_if_admitted(listed, store),
            packages,
            pool,
            choice,
            notify,
            close_calls=close_calls,
        )
    return DryRunResult(found.games, found.seconds, found)


def void(path: Path, name: str, reason: str) -> tuple[str, voiding.Voided]:
    """With the name as the ladder spells it."""
    ladder = load_ladder(path)
    with Store.for_reading(path) as store:  # so that a misspelt name makes no store
        name = store.entries.named(name).shown
    with Store.for_writing(path) as store:
        return name, voiding.void(ladder, store, name, reason)

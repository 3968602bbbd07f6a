"""What `arena run` would play, and about how long that would take. Nothing is stored."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from arena.bots.package import Package
from arena.config.ladder import LadderConfig
from arena.errors import MachineError
from arena.execution.dispatcher import Dispatcher
from arena.execution.job import Job
from arena.execution.pace import Pace
from arena.execution.pool.fitted import expect_containers
from arena.execution.pool.interface import Pool
from arena.formats.types import PlannedMatch
from arena.ladder.entrants import entrants_of
from arena.ladder.fixtures import Fixtures
from arena.ladder.schedule import empty_seats
from arena.ladder.season import as_if_opened
from arena.record.identity import Version
from arena.sandbox.choice import SandboxChoice
from arena.store.entries import Entry, names_of
from arena.store.store import Store
from arena.text import Notify

_SAMPLE_SECONDS = 6.0
_SAMPLE_GAMES = 400
_START_SECONDS = 0.7  # for each bot, on each worker


@dataclass(frozen=True)
class Forecast:
    matches: tuple[PlannedMatch, ...]
    """Those that would be played first, each with the number of games that it lacks. Names are as shown."""
    later_games: int
    """About how many more the later rounds and stages would have."""
    seconds: float | None
    workers: int
    untimed: tuple[str, ...]
    """The bots whose pace is not known, and is taken to be average."""
    dominant: str | None
    notes: tuple[str, ...]

    @property
    def games(self) -> int:
        return sum(match.games for match in self.matches) + self.later_games


def forecast(
    ladder: LadderConfig,
    store: Store,
    entries: Sequence[Entry],
    unstored: Mapping[str, Package],
    pool: Pool,
    choice: SandboxChoice,
    notify: Notify,
    *,
    close_calls: bool = False,
) -> Forecast:
    """`entries` are as a run would find them, and `unstored` has the files that it would store first.

    The pace comes from stored games. Bots that have none play a few sample games, under another seed.
    """
    entrants = entrants_of(ladder, as_if_opened(ladder, store, entries))
    fixtures = Fixtures(ladder, store, store.seasons.find(ladder))
    fixtures.close_calls |= close_calls
    fixtures.names = names = names_of(entries)
    fixtures.packages |= {Version(e.name, e.playing): unstored[e.name] for e in entries if e.name in unstored}
    plan = fixtures.plan(entrants, datetime.now(UTC))
    seed = secrets.token_hex(16)
    jobs = [fixtures.job(key, games, "docker", seed) for key, games in plan.matches]
    for job, (key, _) in zip(jobs, plan.matches, strict=True) if plan.absent else ():
        job.give_up(empty_seats(key, plan.absent))
    packages = {str(names.bot(bot)): package for bot, package in fixtures.packages.items()}

    if jobs and choice.asked != "process":
        expect_containers(pool)
    dispatcher = Dispatcher(pool, notify, seconds=_SAMPLE_SECONDS)
    _learn_from_store(dispatcher.pace, fixtures, store)
    try:
        for job in _sample_jobs(jobs, dispatcher.pace):
            job.template = replace(job.template, sandbox=choice.kind_for(packages))
            dispatcher.add(job)
        failures = {
            job.names[position]: reason
            for job, result in dispatcher.results()
            for position, reason in result.given_up.items()
        }
        for name, reason in failures.items():
            notify(f"{name} could not be timed. {reason}")
    except MachineError as error:
        notify(f"The bots could not be timed: {error}")

    planned = sum(job.left for job in jobs)
    later = max(0, plan.expected_games - planned)
    workers = max(1, min(len(pool.workers()), planned))
    workload = dispatcher.pace.workload(jobs)
    starting = len(packages) * _START_SECONDS
    return Forecast(
        matches=tuple(
            PlannedMatch(key._replace(lineup=names.bots(key.lineup)), job.left)
            for (key, _), job in zip(plan.matches, jobs, strict=True)
        ),
        later_games=later,
        seconds=workload.seconds * (1 + later / planned) / workers + starting if workload and jobs else None,
        workers=workers,
        untimed=tuple(sorted({name for job in jobs for name in _untimed(job, dispatcher.pace)})),
        dominant=workload.dominant if workload else None,
        notes=plan.notes,
    )


def _learn_from_store(pace: Pace, fixtures: Fixtures, store: Store) -> None:
    digests = {
        Version(entry.name, version.number): version.digest
        for entry in store.entries.all()
        for version in entry.versions
    }
    for key, match in fixtures.matches.items():
        if match.tally.games and not match.given_up:
            pace.add(
                [digests[bot] for bot in key.lineup], match.tally.thinking, match.seconds, match.tally.games
            )


def _untimed(job: Job, pace: Pace) -> dict[str, str]:
    seats = enumerate(zip(job.names, job.digests, strict=True))
    return {name: bot for at, (name, bot) in seats if not pace.knows(bot) and at not in job.given_up}


def _sample_jobs(jobs: Sequence[Job], pace: Pace) -> list[Job]:
    """A few short matches, in which each bot of unknown pace has a seat."""
    samples, seated = [], set[str]()
    for least in range(max((len(job.bots) for job in jobs), default=0), 0, -1):
        for job in jobs:
            unknown = set(_untimed(job, pace).values()) - seated
            if len(unknown) >= least:
                seated |= unknown
                template = replace(job.template, given_up=job.given_up)
                samples.append(Job(template, job.names, [range(min(job.left, _SAMPLE_GAMES))]))
    return samples

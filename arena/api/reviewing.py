"""`review`."""

from __future__ import annotations

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from itertools import cycle, islice
from typing import TYPE_CHECKING, Any

from arena.api import arguments
from arena.api.arguments import PathName, Setting, public_errors
from arena.api.display import Display
from arena.api.matches import announce, prepare
from arena.api.progress import OnProgress, Reporter
from arena.api.results import _Result
from arena.config.bounds import MAX_MATCH_GAMES
from arena.errors import BadArgument
from arena.execution.pool import open_pool
from arena.execution.pool.interface import Pool
from arena.report.progress import summary
from arena.text import plural

if TYPE_CHECKING:
    from arena.matches.review.review import Review
    from arena.report.review import ReviewReport
    from arena_sdk import Rules

_MOST_SEATS = 10


@dataclass(frozen=True)
class HabitRow:
    """One kind of turn at which the bot and the reference disagree."""

    habit: str
    description: str
    decision: str
    played: str
    instead: str
    """The kind of move that the reference makes most often there."""
    cost: float
    """In percentage points of win rate. The next two are the ends of its 95% interval."""
    cost_low: float
    cost_high: float
    turns_a_game: float


@dataclass(frozen=True, repr=False)
class ReviewResult(_Result):
    habits: tuple[HabitRow, ...]
    """The dearest first."""
    games: int
    seed: str
    _report: ReviewReport = field(compare=False)

    def _json(self) -> dict[str, Any]:
        return self._report.to_dict()

    def _display(self) -> Display:
        report = self._report
        notes = [*[report.key] * bool(report.habits), *report.warnings]
        return Display(report.headline, report.HEADINGS, [habit.cells for habit in report.habits], notes)


@public_errors()
def review(
    bot: PathName,
    *,
    against: PathName | Iterable[PathName] = (),
    reference: PathName = "champion",
    games: int | None = None,
    for_: str | float | None = None,
    seats: int | None = None,
    set: Setting | None = None,
    rules: str | Mapping[str, Any] | Rules | None = None,
    limits: str | Mapping[str, Any] | None = None,
    seed: str | int | None = None,
    sandbox: str | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    ladder: PathName | None = None,
    progress: OnProgress | None = None,
) -> ReviewResult:
    """Find where `bot` disagrees with `reference`, and what each such habit costs it.

    It plays `strategist` for about a minute, unless `against`, `games` or `for_` say otherwise.
    """
    reporter, opponents = Reporter(progress), arguments.bots(against or "strategist")
    bots, adviser = [arguments.bot(bot), *opponents], arguments.bot(reference)
    games = None if games is None else arguments.whole("games", games, 1, MAX_MATCH_GAMES)
    seats = None if seats is None else arguments.whole("seats", seats, 2, _MOST_SEATS)
    seconds, parameters, remote = arguments.seconds(for_), arguments.parameters(set), cluster is not None
    _check_room(len(opponents), seats)
    with open_pool(arguments.workers(workers), arguments.text("cluster", cluster), reporter.notify) as pool:
        from arena.matches.review.review import Length, Review
        from arena.matches.spec import ladder_or_defaults

        usual = ladder_or_defaults(arguments.optional_path("ladder", ladder)).settings.seats
        seats = seats or max(len(bots), usual)
        seated = [0, *islice(cycle(range(1, len(bots))), seats - 1)]
        bots += [adviser] * (adviser not in opponents)  # A reference that is an opponent too keeps its name.
        spec = prepare(
            bots,
            ladder,
            rules,
            limits,
            seed,
            sandbox,
            reporter.notify,
            remote=remote,
            seats=seats,
            parameters=parameters,
        ).table([*seated, bots.index(adviser, 1)])
        announce(spec, reporter)
        reviewed = Review(spec, Length(games, seconds), reporter.notify)
        _play(reviewed, pool, reporter)

    from arena.report.review import ReviewReport

    report = ReviewReport.of(reviewed)
    rows = (HabitRow(*(getattr(line, each.name) for each in fields(HabitRow))) for line in report.habits)
    return ReviewResult(tuple(rows), report.games, report.seed, report)


def _check_room(opponents: int, seats: int | None) -> None:
    if not 0 < opponents < _MOST_SEATS:
        raise BadArgument(f"against takes 1 to {_MOST_SEATS - 1} bots, not {opponents}.")
    if seats and seats <= opponents:
        raise BadArgument(
            f"seats must be {opponents + 1} or more, not {seats}, "
            f"since the bot plays with {plural(opponents, 'other')}."
        )


def _play(review: Review, pool: Pool, reporter: Reporter) -> None:
    from arena.execution.dispatcher import Dispatcher
    from arena.report.review import describe_progress
    from arena.sandbox.fetching.progress import Fetches

    began, block = time.monotonic(), review.spec.template
    fetches = Fetches(dict.fromkeys(block.lineup), block.containers)
    for _ in review.play(Dispatcher(pool, reporter.notify, review.length.seconds), pool):
        line, total = describe_progress(review)
        reporter.status(fetches.status() or line, review.findings.games, total)
    if played := review.findings.games + review.findings.reruns:
        reporter.notify(summary(played, time.monotonic() - began))

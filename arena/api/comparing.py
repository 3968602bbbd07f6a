"""`compare`."""

from __future__ import annotations

import math
import os
import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from arena.api import arguments
from arena.api.arguments import PathName, public_errors
from arena.api.matches import announce, prepare
from arena.api.progress import OnProgress, Reporter
from arena.api.results import CompareResult
from arena.api.rows import BotRow
from arena.config.bounds import MAX_MATCH_GAMES
from arena.errors import InputError
from arena.execution.pool import open_pool
from arena.execution.pool.interface import Pool
from arena.report.progress import summary
from arena.report.suffixes import STATE, check_suffix
from arena.text import plural

if TYPE_CHECKING:
    from arena.matches.compare.sequential_test import SequentialTest
    from arena_sdk import Rules

_FINE_MARGIN = 0.1
_SAVE_SECONDS = 2.0


class CannotPlay(InputError):
    """A bot broke down, so there is no verdict. The CLI still shows the games that came before."""

    result: CompareResult


@public_errors()
def compare(
    new: PathName,
    old: PathName,
    *,
    margin: float | str = 1,
    max_games: int = 100_000,
    for_: str | float | None = None,
    state: PathName | None = None,
    check: bool = False,
    seats: int | None = None,
    against: PathName | Iterable[PathName] = (),
    rules: str | Mapping[str, Any] | Rules | None = None,
    limits: str | Mapping[str, Any] | None = None,
    seed: str | int | None = None,
    sandbox: str | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    ladder: PathName | None = None,
    progress: OnProgress | None = None,
) -> CompareResult:
    """Play until it is clear whether `new` is stronger than `old`, weaker, or equal within `margin` points.

    A bot that cannot play raises InputError. With `check`, a `new` that cannot play just does not pass.
    """
    reporter, others = Reporter(progress), arguments.bots(against or ())
    points, seconds = arguments.margin(margin), arguments.seconds(for_)
    max_games = arguments.whole("max_games", max_games, 1, MAX_MATCH_GAMES)
    file, ladder = arguments.optional_path("state", state), arguments.optional_path("ladder", ladder)
    if file and not os.path.exists(file):  # noqa: PTH110 (never raises)
        check_suffix(file, STATE)
    if 0 < points < _FINE_MARGIN:
        reporter.notify(
            f"The margin is in percentage points: {points:g} takes millions of games. For 2%, write 2."
        )
    with open_pool(arguments.workers(workers), arguments.text("cluster", cluster), reporter.notify) as pool:
        from arena.matches.compare.question import Question, seat_bots
        from arena.matches.compare.sequential_test import SequentialTest
        from arena.matches.compare.state_file import SavedComparison, check_outside
        from arena.matches.spec import ladder_or_defaults

        usual = max(2 + len(others), ladder_or_defaults(ladder).settings.seats)
        seats = usual if seats is None else arguments.whole("seats", seats, 2, 10)
        bots, old_seats = seat_bots(arguments.bot(new), arguments.bot(old), others, seats)
        saved = None
        if file:
            check_outside(file, bots)
            saved = SavedComparison.read(file)
        seed = saved.seed if saved and seed is None else seed
        spec = prepare(
            bots, ladder, rules, limits, seed, sandbox, reporter.notify, remote=cluster is not None
        )
        if file and saved:
            spec = saved.continued(spec, file)
        question = Question(old_seats, points / 100, max_games, bool(check))
        test = SequentialTest(spec, question, reporter.notify, saved.tally if saved else None)
        announce(spec, reporter)
        _play(test, pool, seconds, file, reporter)
    return _conclude(test)


def _play(
    test: SequentialTest, pool: Pool, seconds: float | None, file: Path | None, reporter: Reporter
) -> None:
    from arena.execution.dispatcher import Dispatcher
    from arena.matches.compare.state_file import SavedComparison
    from arena.report.comparison_text import describe_progress

    def save() -> float:
        if file:
            SavedComparison.of(test.spec, test.tally).write(file)
        return time.monotonic()

    began = saved = save()
    earlier, deadline = test.tally.games, began + (seconds or math.inf)
    if earlier:
        reporter.notify(f"Continuing from the {plural(earlier, 'game')} in {file}.")
    dispatcher = Dispatcher(pool, reporter.notify, seconds)
    try:
        for _ in test.play(dispatcher):
            line, needed = describe_progress(test, dispatcher.status().rate, deadline - time.monotonic())
            reporter.status(line, test.tally.games, needed)
            if time.monotonic() > saved + _SAVE_SECONDS:
                saved = save()
    except KeyboardInterrupt:
        reporter.notify(
            f"Stopped after {describe_progress(test, 0, 0)[0] if test.tally.games else 'no games'}."
        )
        raise
    finally:
        save()
    if test.tally.games > earlier:
        reporter.notify(summary(test.tally.games - earlier, time.monotonic() - began))


def _conclude(test: SequentialTest) -> CompareResult:
    from arena.matches.compare.question import NEW
    from arena.report.comparison import Comparison

    report = Comparison.of(test)
    values = report.to_dict()
    result = CompareResult(
        **{
            key: values[key]
            for key in ("verdict", "edge", "edge_low", "edge_high", "passed", "games", "seed")
        },
        standings=BotRow._all_of(report.standings),
        _report=report,
    )
    if report.breakdown and not (test.question.check and NEW in test.broken):
        error = CannotPlay(report.breakdown, advice="`arena check BOT` explains what is wrong.")
        error.result = result
        raise error
    return result

"""`compare`."""

from __future__ import annotations

import math
import os
import time
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from arena.api import arguments
from arena.api.arguments import PathName, Setting, public_errors
from arena.api.matches import announce, prepare
from arena.api.progress import OnProgress, Reporter
from arena.api.results import CompareResult
from arena.api.rows import BotRow
from arena.config.bounds import MAX_MATCH_GAMES
from arena.errors import BadArgument, InputError
from arena.execution.pool import open_pool
from arena.execution.pool.interface import Pool
from arena.report.progress import summary
from arena.report.suffixes import STATE, check_suffix
from arena.text import plural

if TYPE_CHECKING:
    from arena.matches.compare.design import Kind
    from arena.matches.compare.sequential_test import SequentialTest
    from arena_sdk import Rules

_FINE_MARGIN = 0.1
_FINEST_PRECISION = 0.01
_SAVE_SECONDS = 2.0


class CannotPlay(InputError):
    """A bot broke down, so there is no verdict. The CLI still shows the games that came before."""

    result: CompareResult


@public_errors()
def compare(
    new: PathName,
    old: PathName,
    *,
    field: PathName | Iterable[PathName] = (),
    set: Setting | None = None,
    margin: float | str = 1,
    precision: float | str | None = None,
    unpaired: bool = False,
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

    They play each other, or each plays the opponents in `field`. `set` overrides class attributes of `new`.
    A bot that cannot play raises InputError. With `check`, a `new` that cannot play just does not pass.
    """
    reporter, others, opponents = (
        Reporter(progress),
        arguments.bots(against or ()),
        arguments.field(field),
    )
    points, seconds = arguments.points("margin", margin), arguments.seconds(for_)
    exactness = (
        None if precision is None else arguments.points("precision", precision, _FINEST_PRECISION) / 100
    )
    max_games = arguments.whole("max_games", max_games, 1, MAX_MATCH_GAMES)
    file, ladder = arguments.optional_path("state", state), arguments.optional_path("ladder", ladder)
    parameters, kind = arguments.parameters(set), _kind(opponents, others, unpaired)
    if file and not os.path.exists(file):  # noqa: PTH110 (never raises)
        check_suffix(file, STATE)
    if 0 < points < _FINE_MARGIN:
        reporter.notify(
            f"The margin is in percentage points: {points:g} takes millions of games. For 2%, write 2."
        )
    with open_pool(arguments.workers(workers), arguments.text("cluster", cluster), reporter.notify) as pool:
        from arena.matches.compare.design import OLD, Design, seat_bots
        from arena.matches.compare.question import Question
        from arena.matches.compare.sequential_test import SequentialTest
        from arena.matches.compare.state_file import SavedComparison
        from arena.matches.spec import ladder_or_defaults
        from arena.matches.state_files import check_outside

        usual = max(2 + len(others), ladder_or_defaults(ladder).settings.seats)
        seats = usual if seats is None else arguments.whole("seats", seats, 2, 10)
        new, old = arguments.bot(new), arguments.bot(old)
        bots, old_at = ([new, old, *opponents], (OLD,)) if opponents else seat_bots(new, old, others, seats)
        saved = None
        if file:
            check_outside(file, bots)
            saved = SavedComparison.read(file)
        if saved and saved.kind == "unpaired" and kind == "swapped":
            reporter.notify(f"{file} was begun without paired deals, so it goes on unpaired.")
            kind = "unpaired"
        seed = saved.seed if saved and seed is None else seed
        spec = prepare(
            bots,
            ladder,
            rules,
            limits,
            seed,
            sandbox,
            reporter.notify,
            remote=cluster is not None,
            seats=seats,
            parameters=parameters,
        )
        design = Design.of(kind, spec, old_at)
        if file and saved:
            design = saved.continued(design, file)
        elif max_games < len(design.tables):
            if opponents:
                raise BadArgument(f"max_games must be {len(design.tables)} or more: two for each opponent.")
            design = Design.of("unpaired", spec, old_at)  # Not even one deal would fit.
        question = Question(points / 100, max_games, bool(check), exactness)
        test = SequentialTest(design, question, reporter.notify, saved.totals if saved else None)
        announce(spec, reporter)
        _play(test, pool, seconds, file, reporter)
    return _conclude(test)


def _kind(field: Sequence[str], against: Sequence[str], unpaired: bool) -> Kind:
    if not field:
        return "unpaired" if unpaired else "swapped"
    if against:
        raise BadArgument(
            "field keeps NEW and OLD apart, so no bot can sit with both. Name every opponent in the field."
        )
    if unpaired:
        raise BadArgument("field gives NEW and OLD the same deals, so it cannot be unpaired.")
    return "field"


def _play(
    test: SequentialTest, pool: Pool, seconds: float | None, file: Path | None, reporter: Reporter
) -> None:
    from arena.execution.dispatcher import Dispatcher
    from arena.matches.compare.state_file import SavedComparison
    from arena.report.comparison_text import describe_progress

    def save() -> float:
        if file:
            SavedComparison.of(test.design, test.totals).write(file)
        return time.monotonic()

    began = saved = save()
    earlier, deadline = test.totals.games, began + (seconds or math.inf)
    if earlier:
        reporter.notify(f"Continuing from the {plural(earlier, 'game')} in {file}.")
    dispatcher = Dispatcher(pool, reporter.notify, seconds)
    try:
        for _ in test.play(dispatcher):
            line, needed = describe_progress(test, dispatcher.status().rate, deadline - time.monotonic())
            reporter.status(line, test.totals.games, needed)
            if time.monotonic() > saved + _SAVE_SECONDS:
                saved = save()
    except KeyboardInterrupt:
        reporter.notify(
            f"Stopped after {describe_progress(test, 0, 0)[0] if test.totals.games else 'no games'}."
        )
        raise
    finally:
        save()
    if test.totals.games > earlier:
        reporter.notify(summary(test.totals.games - earlier, time.monotonic() - began))


def _conclude(test: SequentialTest) -> CompareResult:
    from arena.matches.compare.design import NEW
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

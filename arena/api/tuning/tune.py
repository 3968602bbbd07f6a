"""`tune`."""

from __future__ import annotations

import math
import os
import time
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from arena.api import arguments
from arena.api.arguments import PathName, Setting, public_errors
from arena.api.progress import OnProgress, Reporter
from arena.api.tuning.field import AgainstField
from arena.api.tuning.results import TuneResult
from arena.api.tuning.space import chosen, space_of
from arena.config.bounds import MAX_MATCH_GAMES
from arena.config.parameters import check_names
from arena.execution.pool import open_pool
from arena.report.suffixes import STATE, check_suffix

if TYPE_CHECKING:
    from arena_sdk import Rules

_USUAL_SECONDS = 300.0


@public_errors()
def tune(
    bot: PathName,
    *,
    param: Setting,
    field: PathName | Iterable[PathName] = (),
    set: Setting | None = None,
    for_: str | float | None = None,
    max_games: int | None = None,
    state: PathName | None = None,
    seats: int | None = None,
    rules: str | Mapping[str, Any] | Rules | None = None,
    limits: str | Mapping[str, Any] | None = None,
    seed: str | int | None = None,
    sandbox: str | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    ladder: PathName | None = None,
    progress: OnProgress | None = None,
) -> TuneResult:
    """Search for the values of a bot's class attributes that win most, and compare them with its own.

    `param` gives each name a `(low, high)` of numbers, a `range` of whole numbers, or a list of choices.
    It takes five minutes, unless `for_` or `max_games` is given.
    """
    began, reporter, space = time.monotonic(), Reporter(progress), space_of(param)
    fixed = arguments.parameters(set)
    check_names("param", {**fixed, **space.dimensions})
    games = None if max_games is None else arguments.whole("max_games", max_games, 1, MAX_MATCH_GAMES)
    seconds = arguments.seconds(for_) or (math.inf if games else _USUAL_SECONDS)
    terms = AgainstField(bot, field, fixed, seats, rules, limits, sandbox, ladder, cluster is not None)
    file = arguments.optional_path("state", state)
    if file and not os.path.exists(file):  # noqa: PTH110 (never raises)
        check_suffix(file, STATE)
    with open_pool(arguments.workers(workers), arguments.text("cluster", cluster), reporter.notify) as pool:
        from arena.api.tuning.run import TuningRun
        from arena.matches.state_files import check_outside
        from arena.matches.tune.state_file import SavedSearch

        saved = None
        if file:
            check_outside(file, terms.bots)
            saved = SavedSearch.read(file)
        spec = terms.spec(saved.seed if saved and seed is None else seed, reporter)
        run = TuningRun(spec, pool, began, seconds, games, file, reporter)
        report = run.play(space, saved)
    values = report.to_dict()
    keys = ("improved", "verdict", "edge", "edge_low", "edge_high", "games", "seed")
    best = values["best"] | chosen(param, report.best)
    return TuneResult(best, **{key: values[key] for key in keys}, _report=report)

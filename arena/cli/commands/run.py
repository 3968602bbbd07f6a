"""`arena run`."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli.console import notice, print_json
from arena.cli.options import (
    DEFAULT_LADDER,
    ClusterOption,
    ForOption,
    JsonOption,
    SandboxOption,
    WorkersOption,
    seconds_of,
)
from arena.config.location import for_ladder

if TYPE_CHECKING:
    from arena.config.ladder import Ladder
    from arena.ladder.pool import Pool
    from arena.ladder.run import LadderRun
    from arena.ladder.venue import Venue
    from arena.store.store import Store

app = typer.Typer()


@app.command()
def run(
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="The ladder file. The default is ladder.yaml.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what would be played and about how long it would take.")
    ] = False,
    time_limit: ForOption = None,
    sandbox: SandboxOption = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    named_file: Annotated[
        Path | None, typer.Option("--ladder", metavar="FILE", help="The same as FILE.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Play what is not yet played, and show the standings.

    Stop it at any time: the next run goes on from there.
    """
    from arena.config.ladder import load_ladder
    from arena.ladder.pool import open_pool

    if file and named_file and file != named_file:
        raise typer.BadParameter("Name the ladder file once: as FILE, or with --ladder.")
    seconds = seconds_of(time_limit)
    ladder = load_ladder(file or named_file or DEFAULT_LADDER)
    with open_pool(workers, cluster, notice) as pool:
        from arena.ladder.venue import Venue  # the workers start while the rest is imported

        venue = Venue(ladder, sandbox and sandbox.value, cluster is not None, notice)
        if dry_run:
            _foretell(ladder, pool, venue, seconds, as_json)
        else:
            _run(ladder, pool, venue, seconds, as_json)


def _foretell(ladder: "Ladder", pool: "Pool", venue: "Venue", seconds: float | None, as_json: bool) -> None:
    from arena.cli.show.forecast import forecast_json, show_forecast
    from arena.ladder.forecast import forecast
    from arena.store.store import Store

    with Store.for_reading(ladder.path) as store:
        result = forecast(ladder, store, pool, venue, notice)
    if as_json:
        print_json(forecast_json(result))
    else:
        show_forecast(result, seconds)


def _run(ladder: "Ladder", pool: "Pool", venue: "Venue", seconds: float | None, as_json: bool) -> None:
    from dataclasses import replace

    from arena.ladder.dispatch import Dispatcher
    from arena.ladder.run import LadderRun
    from arena.store.store import Store

    with Store.for_writing(ladder.path) as store, store.running.lock():
        # A continuous ladder evens out its own games, and must not wait for a slow bot.
        evenly = seconds is not None and all(stage.kind != "continuous" for stage in ladder.stages)
        dispatcher = Dispatcher(pool, notice, seconds, evenly)
        under_way = LadderRun(ladder, store, dispatcher, venue, notice)
        if under_way.plan.matches:
            notice(f"Season {under_way.season.number}, seed hash {under_way.season.seed_hash}")
        played = _follow(under_way, store, for_ladder("arena run", ladder.path))

        from arena.report.ladder import ladder_standings

        standings = ladder_standings(ladder, store)
    if as_json:
        print_json(
            replace(standings, sandbox=standings.sandbox or venue.kind).to_json() | {"new_games": played}
        )
    else:
        from arena.cli.show.standings import show_standings

        show_standings(standings)


def _follow(under_way: "LadderRun", store: "Store", again: str) -> int:
    """Play with the progress shown here and published for other commands. Returns the games played."""
    from arena.cli.progress import ProgressLine, summary
    from arena.store.running import Progress

    began = time.monotonic()
    try:
        with ProgressLine() as progress:
            for status, until in under_way.play():
                remark = (
                    f"Waiting for submissions until {until.astimezone():%Y-%m-%d %H:%M %Z}" if until else ""
                )
                if remark:
                    progress.show(remark)
                else:
                    progress.show_status(status)
                total = status.done + status.left
                store.running.publish(Progress(status.done, total, status.rate, status.seconds_left, remark))
    except KeyboardInterrupt:
        notice(f"Stopped. The finished games are stored, and `{again}` goes on from here.")
        raise
    status = under_way.status()
    played = summary(status.done, time.monotonic() - began) if status.done else ""
    if status.left:
        notice(f"{played} The time is up: `{again}` plays the rest.".lstrip())
    else:
        notice(played or "Nothing new to play.")
    return status.done

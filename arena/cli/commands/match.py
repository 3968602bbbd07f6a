"""`arena match`."""

import json
import time
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from arena.cli.console import notice, print_json
from arena.cli.options import (
    JsonOption,
    LimitsOption,
    PrivateOption,
    RulesOption,
    SandboxChoice,
    SandboxOption,
    SeedOption,
    SettingsFromOption,
    WorkersOption,
)
from arena.errors import InputError

if TYPE_CHECKING:
    from arena.ladder.exhibition import Exhibition
    from arena.ladder.pool import Pool
    from arena.report.standings import Standings

app = typer.Typer()

_MOST_GAMES = 1_000_000_000


@app.command()
def match(
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT", help="One for each seat: an example bot, a path, NAME=PATH or NAME@VERSION."
        ),
    ],
    games: Annotated[
        int | None,
        typer.Option(
            "--games", metavar="N", min=1, max=_MOST_GAMES, help="How many games. The default is 1,000."
        ),
    ] = None,
    rules: RulesOption = None,
    limits: LimitsOption = None,
    seed: SeedOption = None,
    sandbox: SandboxOption = None,
    workers: WorkersOption = None,
    replays: Annotated[
        Path | None,
        typer.Option("--replays", metavar="FILE", help="Write every game there, a line of JSON each."),
    ] = None,
    private: PrivateOption = False,
    ladder: SettingsFromOption = None,
    debug: Annotated[
        bool,
        typer.Option(
            "--debug", help="Run the bots on this machine with the terminal and no limits, for breakpoint()."
        ),
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Play one match, with no ladder. Nothing is stored."""
    if as_json and str(replays) == "-":
        raise typer.BadParameter("--json and --replays - would both write to stdout. Give --replays a file.")
    if debug and (sandbox is SandboxChoice.docker or (workers or 1) > 1):
        raise InputError(
            "--debug plays one game at a time, outside Docker. Leave out --sandbox and --workers."
        )
    with _open_pool(workers, games, debug) as pool, ExitStack() as files:
        from arena.cli.output import whole_file
        from arena.cli.show.settings import describe_table
        from arena.ladder.exhibition import prepare_table

        table = prepare_table(
            bots,
            ladder,
            rules=rules,
            limits=limits,
            seed=seed,
            sandbox="process" if debug else sandbox and sandbox.value,
            notify=notice,
        )
        table = replace(table, template=replace(table.template, debug=debug))
        inputs = [Path(part) for bot in bots for part in (bot, bot.partition("=")[2]) if part]
        stream = files.enter_context(whole_file(replays, keep=inputs)) if replays else None
        notice(describe_table(table))
        standings = _play(table, games or table.games, pool, stream, private)
        if as_json:
            print_json(standings.to_json() | {"seed": table.template.seed})
        elif str(replays) != "-":
            from arena.cli.show.standings import show_standings

            show_standings(standings)


def _open_pool(workers: int | None, games: int | None, debug: bool) -> "AbstractContextManager[Pool]":
    if debug:
        from arena.ladder.pool.debugging import debugging_pool

        return debugging_pool()
    from arena.ladder.pool import open_pool

    return open_pool(workers, None, notice, games)


def _play(
    table: "Exhibition", games: int, pool: "Pool", replays: TextIO | None, private: bool
) -> "Standings":
    from arena.cli.progress import ProgressLine, summary
    from arena.ladder.dispatch import Dispatcher
    from arena.ladder.match import SingleMatch

    began = time.monotonic()
    dispatcher = Dispatcher(pool, notice)
    match = SingleMatch(table, games, dispatcher, notice)
    with ProgressLine() as progress:
        for records in match.play():
            if replays:
                replays.writelines(json.dumps(match.replay(record, private)) + "\n" for record in records)
            if not table.template.debug:  # It would draw over the debugger's prompt.
                progress.show_status(dispatcher.status())
    if match.tally.games:
        notice(summary(match.tally.games, time.monotonic() - began))

    from arena.report.ranking import match_standings

    standings = match_standings(
        table.lineup, match.tally, table.template.settings, wall_clock=match.wall_clock
    )
    return replace(standings, sandbox=table.template.sandbox)

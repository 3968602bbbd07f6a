from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import print_json
from arena.cli.options import (
    JsonOption,
    LimitsOption,
    PrivateOption,
    RulesOption,
    SandboxOption,
    SeedOption,
    SetOption,
    SettingsFromOption,
    WorkersOption,
)
from arena.cli.progress import ProgressLine
from arena.config.bounds import MAX_MATCH_GAMES

app = typer.Typer()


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
            "--games", metavar="N", min=1, max=MAX_MATCH_GAMES, help="How many games. The default is 1,000."
        ),
    ] = None,
    setting: SetOption = None,
    rules: RulesOption = None,
    limits: LimitsOption = None,
    seed: SeedOption = None,
    sandbox: SandboxOption = None,
    workers: WorkersOption = None,
    replays: Annotated[
        Path | None,
        typer.Option("--replays", metavar="FILE", help="Write every game to this file, as JSON lines."),
    ] = None,
    private: PrivateOption = False,
    ladder: SettingsFromOption = None,
    debug: Annotated[
        bool,
        typer.Option(
            "--debug", help="Run the bots in this terminal with no limits, so that breakpoint() works."
        ),
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Play one match, with no ladder. Nothing is stored."""
    if as_json and str(replays) == "-":
        raise typer.BadParameter("--json and --replays - would both write to stdout. Give --replays a file.")
    from arena import api

    with ProgressLine() as progress:
        result = api.match(
            bots,
            games=games,
            set=setting,
            rules=rules,
            limits=limits,
            seed=seed,
            sandbox=sandbox,
            workers=workers,
            replays=replays,
            private=private,
            ladder=ladder,
            debug=debug,
            progress=progress,
        )
    if as_json:
        print_json(result.to_dict())
    elif str(replays) != "-":
        from arena.cli.show.standings import show_standings

        show_standings(result._report)

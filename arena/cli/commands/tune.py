from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import notice, print_json
from arena.cli.options import (
    ClusterOption,
    JsonOption,
    LimitsOption,
    RulesOption,
    SandboxOption,
    SeedOption,
    SettingsFromOption,
    SeveralBots,
    WorkersOption,
)
from arena.cli.progress import ProgressLine
from arena.config.bounds import MAX_MATCH_GAMES

app = typer.Typer()


@app.command(cls=SeveralBots)
def tune(
    bot: Annotated[str, typer.Argument(metavar="BOT", help="The bot whose class attributes are tuned.")],
    param: Annotated[
        list[str],
        typer.Option(
            "--param",
            metavar="NAME=RANGE",
            help="What to search: x=0:10 for numbers, x=1..8 for whole numbers, x=0.001:1:log for a log "
            "scale, or x=a,b,c for choices. Repeat it for more.",
        ),
    ],
    field: Annotated[
        list[str] | None,
        typer.Option("--field", metavar="BOT...", help="The opponents. The default is strategist."),
    ] = None,
    setting: Annotated[
        list[str] | None,
        typer.Option(
            "--set", metavar="NAME=VALUE", help="Fix a class attribute, or say where its search starts."
        ),
    ] = None,
    time_limit: Annotated[
        str | None,
        typer.Option("--for", metavar="TIME", help="End within this time. The default is 5m."),
    ] = None,
    max_games: Annotated[
        int | None,
        typer.Option(
            "--max-games", metavar="N", min=1, max=MAX_MATCH_GAMES, help="End within this many games instead."
        ),
    ] = None,
    state: Annotated[
        Path | None,
        typer.Option("--state", metavar="FILE", help="Save the search in this file, and resume from it."),
    ] = None,
    seats: Annotated[
        int | None,
        typer.Option(
            "--seats", metavar="N", min=2, max=10, help="Players in a game. The opponent takes the others."
        ),
    ] = None,
    rules: RulesOption = None,
    limits: LimitsOption = None,
    seed: SeedOption = None,
    sandbox: SandboxOption = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    ladder: SettingsFromOption = None,
    as_json: JsonOption = False,
) -> None:
    """Search for the parameters with which a bot wins most.

    It ends by comparing the best values with the bot's own on fresh deals, and says whether the gain is real.
    """
    from arena import api

    try:
        with ProgressLine() as progress:
            result = api.tune(
                bot,
                param=param,
                field=field or (),
                set=setting,
                for_=time_limit,
                max_games=max_games,
                state=state,
                seats=seats,
                rules=rules,
                limits=limits,
                seed=seed,
                sandbox=sandbox,
                workers=workers,
                cluster=cluster,
                ladder=ladder,
                progress=progress,
            )
    except KeyboardInterrupt:
        notice("Run the same command to resume." if state else "Use --state FILE to make a search resumable.")
        raise
    if as_json:
        print_json(result.to_dict())
    else:
        from arena.cli.show.tuning import show_tuning

        show_tuning(result._report)

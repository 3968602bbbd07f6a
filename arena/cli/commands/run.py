from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import notice, print_json
from arena.cli.options import (
    DEFAULT_LADDER,
    ClusterOption,
    ForOption,
    JsonOption,
    SandboxOption,
    WorkersOption,
)
from arena.cli.progress import ProgressLine
from arena.config.location import for_ladder

app = typer.Typer()


@app.command()
def run(
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="The ladder file. The default is ladder.yaml.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List the missing games, and estimate their time.")
    ] = False,
    close_calls: Annotated[
        bool, typer.Option("--close-calls", help="Play more games where a mark is too close to call.")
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
    """Play the missing games, and show the standings.

    You can stop it at any time. The next run continues from there.
    """
    from arena import api

    if file and named_file and file != named_file:
        raise typer.BadParameter("Name the ladder file once: as FILE, or with --ladder.")
    ladder = api.Ladder(file or named_file or DEFAULT_LADDER)
    again = for_ladder("arena run", ladder.path)
    try:
        with ProgressLine() as progress:
            result = ladder.run(
                dry_run=dry_run,
                close_calls=close_calls,
                for_=time_limit,
                sandbox=sandbox,
                workers=workers,
                cluster=cluster,
                progress=progress,
            )
    except KeyboardInterrupt:
        if not dry_run:
            notice(f"Stopped. The finished games are stored, and `{again}` continues from here.")
        raise
    if isinstance(result, api.RunResult) and not result.finished:
        notice(f"The time is up: `{again}` plays the rest.")
    if as_json:
        print_json(result.to_dict())
    elif isinstance(result, api.RunResult):
        from arena.cli.show.standings import show_standings

        show_standings(result._report)
    else:
        from arena.api.arguments import seconds
        from arena.cli.show.forecast import show_forecast

        show_forecast(result._report, seconds(time_limit))

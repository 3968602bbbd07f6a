from typing import Annotated

import typer

from arena.cli.console import notice, print_json, say
from arena.cli.options import DEFAULT_LADDER, JsonOption, LadderOption

app = typer.Typer()


@app.command()
def logs(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="A bot on the ladder. NAME@2 is an earlier version.")
    ],
    ladder: LadderOption = DEFAULT_LADDER,
    as_json: JsonOption = False,
) -> None:
    """Show what a bot has printed, with its tracebacks."""
    from arena.api.reading import log_of

    entry, version, log = log_of(ladder, name)
    if as_json:
        print_json({"bot": version.name, "version": version.number or None, "log": log})
    elif log:
        say(log.removesuffix("\n"))
    elif entry.versions:
        notice(f"{version} has printed nothing.")
    else:
        notice(f"{entry.name} has no log, since it was refused: {entry.reason}")

"""`arena submit` and `arena withdraw`."""

from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import print_json, say
from arena.cli.options import DEFAULT_LADDER, JsonOption, LadderOption, SandboxOption, WorkersOption
from arena.cli.progress import ProgressLine
from arena.errors import CheckFailed

app = typer.Typer()


@app.command()
def submit(
    bots: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="BOT...",
            help="A .py file, a folder, an archive, an example bot, NAME=PATH, or a course's export.",
        ),
    ] = None,
    roster: Annotated[
        Path | None,
        typer.Option("--roster", metavar="FILE", help="A CSV of path, name, team and any other columns."),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="The bot's name. Default: the file or folder name."),
    ] = None,
    team: Annotated[
        str | None, typer.Option("--team", metavar="TEAM", help="Bots of one team never play each other.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Skip the games of `arena check`.")] = False,
    sandbox: SandboxOption = None,
    workers: WorkersOption = None,
    ladder_path: LadderOption = DEFAULT_LADDER,
    as_json: JsonOption = False,
) -> None:
    """Check bots, and put those that pass on the ladder.

    A stored copy of each bot becomes its next version. Files that it has had before are that version
    again, with its games. A withdrawn bot returns only if you give it on its own, or as NAME=PATH.

    \b
    Exit codes:
      2  Nothing was submitted: the command or the roster is wrong, the ladder
         is closed, or the only path given is not a bot at all.
      3  A bot failed its check, or one of several is not a bot. The reason
         is stored, and the others are still submitted.
    """
    from arena import api
    from arena.cli.show.receipts import show_summary

    with ProgressLine(receipts=not as_json) as progress:
        result = api.Ladder(ladder_path).submit(
            bots or (),
            roster=roster,
            name=name,
            team=team,
            force=force,
            sandbox=sandbox,
            workers=workers,
            progress=progress,
        )
    if as_json:
        print_json(result.to_dict())
    else:
        show_summary(result._report, ladder_path, running=result._running)
    if not result.accepted:
        raise typer.Exit(CheckFailed.exit_code)


@app.command()
def withdraw(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A submitted bot.")],
    ladder_path: LadderOption = DEFAULT_LADDER,
) -> None:
    """Remove a bot from the ladder.

    Its games leave the standings but stay in the store. They count again if you resubmit it unchanged.
    Submitting a whole export, a roster or a list of paths does not bring it back.
    """
    from arena import api

    say(str(api.Ladder(ladder_path).withdraw(name)))

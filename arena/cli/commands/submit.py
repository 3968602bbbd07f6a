"""`arena submit` and `arena withdraw`."""

from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import print_json, say
from arena.cli.options import (
    DEFAULT_LADDER,
    JsonOption,
    LadderOption,
    NoWaitOption,
    SandboxOption,
    ToOption,
    WorkersOption,
    refuse_with_to,
)
from arena.cli.progress import ProgressLine
from arena.errors import CheckFailed, InputError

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
        typer.Option(
            "--roster",
            metavar="FILE",
            help="A CSV of path, name, team and any other columns, or a Moodle or Canvas sheet.",
        ),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="The bot's name. Default: the file or folder name."),
    ] = None,
    team: Annotated[
        str | None, typer.Option("--team", metavar="TEAM", help="Bots of one team never play each other.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Skip the games of `arena check`.")] = False,
    late: Annotated[
        bool, typer.Option("--late", help="Take one entry even if the ladder is closed, and mark it late.")
    ] = False,
    sandbox: SandboxOption = None,
    workers: WorkersOption = None,
    ladder_path: LadderOption = DEFAULT_LADDER,
    to: ToOption = None,
    practice: Annotated[
        bool,
        typer.Option("--practice", help="With --to: play unranked games. BOT can be a version, such as 2."),
    ] = False,
    no_wait: NoWaitOption = False,
    as_json: JsonOption = False,
) -> None:
    """Check bots, and put those that pass on the ladder.

    A stored copy of each bot becomes its next version. Files that it has had before are that version
    again, with its games. A withdrawn bot returns only if you give it on its own, or as NAME=PATH.

    With --to, one bot goes to a hosted contest, which checks it. Run `arena login` first.

    \b
    Exit codes:
      1  The machine failed, or the host did or cannot be reached.
      2  Nothing was submitted: the command or the roster is wrong, the ladder
         is closed, or the only path given is not a bot at all. With --to, also
         a wrong token, an upload that is too large, or no quota left.
      3  A bot failed its check, or one of several is not a bot. The reason
         is stored, and the others are still submitted.
    """
    if to is not None:
        from arena.cli.remote import actions

        local: dict[str, object] = {
            "--roster": roster,
            "--name": name,
            "--team": team,
            "--force": force or None,
            "--late": late or None,
        }
        local |= {"--sandbox": sandbox, "--workers": workers}
        refuse_with_to(ladder_path, *(flag for flag, value in local.items() if value is not None))
        if len(bots or ()) > 1 or not (bots or practice):
            raise InputError("give one bot to send. If it has several files, give their folder.")
        bot = bots[0] if bots else None
        raise typer.Exit(actions.submit(bot, to, practice=practice, wait=not no_wait, as_json=as_json))
    if practice or no_wait:
        raise InputError(
            f"{'--practice' if practice else '--no-wait'} is for a hosted contest. Add --to URL."
        )

    from arena import api
    from arena.cli.show.receipts import show_summary

    with ProgressLine(receipts=not as_json) as progress:
        result = api.Ladder(ladder_path).submit(
            bots or (),
            roster=roster,
            name=name,
            team=team,
            force=force,
            late=late,
            sandbox=sandbox,
            workers=workers,
            progress=progress,
        )
    if as_json:
        print_json(result.to_dict())
    else:
        show_summary(result._report, result.skipped, ladder_path, sandbox, running=result._running)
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

from typing import Annotated

import typer

from arena.cli.console import notice, print_json, say
from arena.cli.options import DEFAULT_LADDER, JsonOption, LadderOption, ToOption, refuse_with_to

app = typer.Typer()


@app.command()
def logs(
    context: typer.Context,
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="A bot on the ladder. NAME@2 is an earlier version.")
    ] = None,
    ladder: LadderOption = DEFAULT_LADDER,
    to: ToOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show what a bot has printed, with its tracebacks.

    With --to, it shows your own bot's in a hosted contest, and any upload that was refused since. NAME can
    then be left out, or be a version, such as 2.
    """
    if to is not None:
        from arena.cli.remote import actions

        refuse_with_to(ladder)
        actions.logs(name, to, as_json=as_json)
        return
    if name is None:
        context.fail("Missing argument 'NAME'.")

    from arena.api.reading import log_of

    entry, version, log = log_of(ladder, name)
    if as_json:
        print_json({"bot": version.name, "version": version.number or None, "log": log})
    elif log:
        say(log.removesuffix("\n"))
    elif entry.versions:
        notice(f"{version} has printed nothing.")
    else:
        notice(f"{entry.shown} has no log, since it was refused: {entry.reason}")

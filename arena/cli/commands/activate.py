from typing import Annotated

import typer

from arena.cli.options import JsonOption, NoWaitOption, ToOption

app = typer.Typer()


@app.command()
def activate(
    version: Annotated[
        str, typer.Argument(metavar="VERSION", help="Its number, as `arena status` lists it.")
    ],
    to: ToOption = None,
    no_wait: NoWaitOption = False,
    as_json: JsonOption = False,
) -> None:
    """Go back to an earlier version in a hosted contest.

    It plays again, with the games that it has. With just one login, you can leave out --to.
    """
    from arena.cli.remote import actions

    raise typer.Exit(actions.activate(version, to, wait=not no_wait, as_json=as_json))

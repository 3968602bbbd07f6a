from typing import Annotated

import typer

from arena.cli.options import JsonOption, ToOption

app = typer.Typer()


@app.command()
def status(
    receipt: Annotated[
        str | None, typer.Argument(metavar="[RECEIPT]", help="Show this receipt's verdict, with its log.")
    ] = None,
    to: ToOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show where you stand in a hosted contest.

    Your versions, results, faults, uploads and quota, and the deadline. With just one login, you can leave
    out --to.
    """
    from arena.cli.remote import actions

    if receipt is None:
        actions.status(to, as_json=as_json)
    else:
        actions.verdict(receipt, to, as_json=as_json)

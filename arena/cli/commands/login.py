from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def login(
    url: Annotated[str, typer.Argument(metavar="URL", help="The address that the organiser gave you.")],
) -> None:
    """Log in to a hosted contest with your token.

    It asks for the token, or reads it from a pipe, and keeps it for that address. In CI, set ARENA_TOKEN
    instead.
    """
    from arena.cli.remote import actions

    actions.log_in(url)

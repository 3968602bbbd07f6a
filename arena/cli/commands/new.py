from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import say

app = typer.Typer()


@app.command()
def new(folder: Annotated[Path, typer.Argument(metavar="NAME", help="The folder to make.")]) -> None:
    """Write a working bot, with a test, to start from."""
    import shlex

    from arena.bots.starter import write_starter

    write_starter(folder)
    bot = shlex.quote(as_argument(folder))
    say(
        f"Wrote {folder / 'bot.py'} and {folder / 'test_bot.py'}. Next:\n\n"
        f"    arena match {bot} random    # see how it does\n"
        f"    python {shlex.quote(as_argument(folder / 'test_bot.py'))}    # run its tests\n"
        f"    arena submit {bot}    # enter it in the ladder"
    )


def as_argument(path: Path) -> str:
    """With `./` where it would be read as an option."""
    return f"./{path}" if str(path).startswith("-") else str(path)

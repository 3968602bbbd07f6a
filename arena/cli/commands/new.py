from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import say
from arena.system import WINDOWS, shell

app = typer.Typer()


@app.command()
def new(folder: Annotated[Path, typer.Argument(metavar="NAME", help="The folder to make.")]) -> None:
    """Write a working bot, with a test, to start from."""
    from arena.bots.starter import write_starter

    write_starter(folder)
    bot = shell.quote(as_argument(folder))
    sandbox = " --sandbox process" * WINDOWS
    steps = {
        f"arena match {bot} random{sandbox}": "see how it does",
        f"python {shell.quote(as_argument(folder / 'test_bot.py'))}": "run its tests",
        f"arena submit {bot}{sandbox}": "enter it in the ladder",
    }
    say(f"Wrote {folder / 'bot.py'} and {folder / 'test_bot.py'}. Next:\n\n{shell.explained(steps)}")


def as_argument(path: Path) -> str:
    """With `./` where it would be read as an option."""
    return f"./{path}" if str(path).startswith("-") else str(path)

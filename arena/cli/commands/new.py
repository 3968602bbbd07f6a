import sys
from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import say
from arena.system import WINDOWS, shell

app = typer.Typer()


@app.command()
def new(
    folder: Annotated[Path, typer.Argument(metavar="NAME", help="The folder to make.")],
    language: Annotated[str, typer.Option(metavar="python|go|rust", help="What to write it in.")] = "python",
) -> None:
    """Write a working bot to start from."""
    from arena.bots.starter import write_starter

    language = language.lower()
    write_starter(folder, language)
    say(_python_steps(folder) if language == "python" else _build_steps(folder, language))


def _python_steps(folder: Path) -> str:
    bot = shell.quote(as_argument(folder))
    sandbox = " --sandbox process" * WINDOWS
    steps = {
        f"arena match {bot} random{sandbox}": "see how it does",
        f"python {shell.quote(as_argument(folder / 'test_bot.py'))}": "run its tests",
        f"arena submit {bot}{sandbox}": "enter it in the ladder",
    }
    return f"Wrote {folder / 'bot.py'} and {folder / 'test_bot.py'}. Next:\n\n{shell.explained(steps)}"


def _build_steps(folder: Path, name: str) -> str:
    from arena.bots.starter.languages import LANGUAGES

    language = LANGUAGES[name]
    linux = sys.platform == "linux"
    sandbox = "" if linux else " --sandbox process"
    enter = f"cd {shell.quote(as_argument(folder))}"
    steps = {
        shell.one_after_another(enter, language.fetch): "fetch its libraries",
        language.build: "build it, also after each edit",
        f"arena check .{sandbox}": "look for faults",
        f"arena match . random{sandbox}": "see how it does",
    }
    if not linux:
        steps[shell.one_after_another(*language.build_for_linux)] = "build it for a contest, which runs Linux"
    wrote = f"Wrote {folder}, with its strategy in {folder / language.files[0]}. It needs {language.needs}."
    return f"{wrote} Next:\n\n{shell.explained(steps)}"


def as_argument(path: Path) -> str:
    """With `./` where it would be read as an option."""
    return f"./{path}" if str(path).startswith("-") else str(path)

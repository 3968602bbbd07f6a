"""The `arena` command: gathers the commands, and turns failures into messages and exit codes."""

import gc
import importlib
import os
import re
import sys
from typing import Annotated

import typer

from arena.cli.console import notice, spell_out_what_cannot_be_encoded
from arena.errors import ArenaError, BadArgument

_IN_ORDER_OF_USE = """
    init kit new check submit run standings marks match compare review tune play rules
    games replay logs export serve site close report verify void rename erase backup restore doctor clean
    host invite login status activate
"""

app = typer.Typer(
    name="arena",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for _module in _IN_ORDER_OF_USE.split():
    app.registered_commands += importlib.import_module(
        f"arena.cli.commands.{_module}"
    ).app.registered_commands


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"arena {version('uno-arena')}")
        raise typer.Exit


@app.callback()
def _arena(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """UNO contests between bots, each in its own container.

    To begin, in an empty folder:

    \b
        arena init
        arena new my_bot
        arena submit my_bot
        arena run
    """


def _with_flags(error: ArenaError) -> str:
    text = f"{error} {error.advice}" if error.advice else str(error)
    if isinstance(error, BadArgument):
        return re.sub(r"^\w+", lambda name: "--" + name[0].strip("_").replace("_", "-"), text)
    return text


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's idle threads would spin on the bots' cores
    # Results are many small tuples, and looking for cycles in them took a fifth of the time.
    gc.set_threshold(20_000)
    spell_out_what_cannot_be_encoded()
    try:
        app(prog_name="arena")
    except ArenaError as error:
        notice(f"error: {_with_flags(error)}")
        sys.exit(error.exit_code)
    except OSError as error:
        notice(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}")
        sys.exit(1)

from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import say
from arena.cli.options import DEFAULT_LADDER, LadderOption

app = typer.Typer()


@app.command()
def kit(
    path: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder, or a name that ends in .zip.")],
    ladder_path: LadderOption = DEFAULT_LADDER,
) -> None:
    """Write what to hand to the students.

    It holds a starter bot, the ladder without its secrets, the proto file, a page of instructions, and this
    version of uno-arena to install. The students need no Docker.
    """
    from arena.config.ladder import load_ladder
    from arena.kit.files import write_kit
    from arena.kit.ladder import left_out

    ladder = load_ladder(ladder_path)
    write_kit(ladder, path)
    say(f"Wrote {path}. Hand out all of it: its README.md tells the students what to do.")
    say("Its ladder has your rules, seats, limits and penalties, but not your seed or your entrants.")
    for lack in left_out(ladder):
        say(f"It does not have {lack}.")

from typing import Annotated

import typer

from arena.cli.console import notice, say
from arena.cli.options import DEFAULT_LADDER, LadderOption
from arena.config.location import for_ladder

app = typer.Typer()


@app.command()
def close(
    undo: Annotated[bool, typer.Option("--undo", help="Accept submissions again.")] = False,
    ladder_path: LadderOption = DEFAULT_LADDER,
) -> None:
    """Stop accepting submissions.

    Every bot keeps its current version. `arena run` still plays the missing games.
    """
    from arena.api.submitting import set_closed

    if not set_closed(ladder_path, not undo, notice):
        say(f"{ladder_path} is already {'open' if undo else 'closed'}.")
    elif undo:
        say(f"{ladder_path} accepts submissions again.")
    else:
        again = for_ladder("arena close --undo", ladder_path)
        say(f"{ladder_path} is closed to submissions. `{again}` opens it again.")

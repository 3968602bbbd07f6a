"""`arena close`."""

from typing import Annotated

import typer

from arena.cli.console import notice, say
from arena.cli.options import DEFAULT_LADDER, LadderOption

app = typer.Typer()


@app.command()
def close(
    undo: Annotated[bool, typer.Option("--undo", help="Take submissions again.")] = False,
    ladder_path: LadderOption = DEFAULT_LADDER,
) -> None:
    """Take no more submissions.

    Every bot stays at the version that it has now, and `arena run` still plays what is left.
    """
    from arena.config.ladder import load_ladder
    from arena.ladder.enrolment import close_ladder
    from arena.ladder.submission import closed_notice
    from arena.store.store import Store

    ladder = load_ladder(ladder_path)
    with Store.for_writing(ladder.path) as store:
        if store.entries.closed != undo:
            say(f"{ladder.path} is already {'open' if undo else 'closed'}.")
        elif undo:
            store.entries.set_closed(False)
            say(f"{ladder.path} takes submissions again.")
        else:
            close_ladder(ladder, store, notice)
            say(closed_notice(ladder))

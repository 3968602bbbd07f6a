"""`arena submit` and `arena withdraw`."""

from typing import Annotated

import typer

from arena.cli.console import say
from arena.cli.options import DEFAULT_LADDER, LadderOption

app = typer.Typer()


@app.command()
def submit(
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT", help="A .py file, a folder, an archive or an example bot; or NAME=PATH."
        ),
    ],
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="Its name. The default is its file's or folder's."),
    ] = None,
    team: Annotated[
        str | None, typer.Option("--team", metavar="TEAM", help="Bots of one team never share a table.")
    ] = None,
    ladder_path: LadderOption = DEFAULT_LADDER,
) -> None:
    """Put bots on the ladder.

    A frozen copy of each becomes that bot's next version, unless nothing has changed.
    """
    from arena.config.ladder import load_ladder
    from arena.ladder import submission
    from arena.store.store import Store

    ladder = load_ladder(ladder_path)
    candidates = submission.read_candidates(ladder, bots, name, team)
    with Store.for_writing(ladder.path) as store:
        receipts = submission.submit(ladder, store, candidates)
        running = store.running.progress() is not None
    for (bot, number), new, returned in receipts:
        news = (
            f"Submitted {bot} as version {number}." if new else f"{bot} is unchanged: still version {number}."
        )
        say(f"{news} It is back in play." if returned else news)
    if any(receipt.new or receipt.returned for receipt in receipts):
        say("The run that is under way will see it." if running else "Next: arena run")


@app.command()
def withdraw(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A submitted bot.")],
    ladder_path: LadderOption = DEFAULT_LADDER,
) -> None:
    """Take a bot off the ladder.

    Its games leave the standings but stay in the store, and submitting it again brings them back.
    """
    from arena.config.ladder import load_ladder
    from arena.ladder import submission
    from arena.store.store import Store

    ladder = load_ladder(ladder_path)
    with Store.for_writing(ladder.path) as store:
        name, changed = submission.withdraw(ladder, store, name)
    say(f"Withdrew {name}. Submit it again to bring it back." if changed else f"{name} is already withdrawn.")

from typing import Annotated

import typer

from arena.cli.console import print_json, say
from arena.cli.options import DEFAULT_LADDER, JsonOption, LadderOption

app = typer.Typer()


@app.command()
def rename(
    old: Annotated[str, typer.Argument(metavar="OLD", help="A bot on the ladder, or an invited entrant.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The name to show from now on.")],
    ladder: LadderOption = DEFAULT_LADDER,
    as_json: JsonOption = False,
) -> None:
    """Change a bot's name. It keeps its games.

    Its first name still leads to it, and stays in the `match_key` of its replays.
    """
    from arena.host import names

    renamed = names.rename(ladder, old, new)
    if as_json:
        print_json({"bot": renamed.new, "was": renamed.old, "finals": list(map(str, renamed.finals))})
    elif renamed.old == renamed.new:
        say(f"{renamed.new} has that name already.")
    else:
        kept = "It keeps its games." if renamed.has_entry else "Their token still works."
        also = "".join(f", also in {final}" for final in renamed.finals)
        say(f"Renamed {renamed.old} to {renamed.new}{also}. {kept}")

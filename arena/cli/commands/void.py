from typing import Annotated

import typer

from arena.cli.console import print_json, say
from arena.cli.options import DEFAULT_LADDER, JsonOption, LadderOption
from arena.config.location import for_ladder

app = typer.Typer()


@app.command()
def void(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A bot on the ladder.")],
    reason: Annotated[
        str, typer.Option("--reason", metavar="TEXT", help="The reason. The standings show it to everyone.")
    ],
    ladder_path: LadderOption = DEFAULT_LADDER,
    as_json: JsonOption = False,
) -> None:
    """Cancel a bot's matches, so that they are played again.

    The old games leave the standings but stay in the store. The new games use the same deals.
    A run that is under way plays them. Otherwise the next run does.
    """
    from arena.api import running
    from arena.text import plural

    name, (matches, unbenched, during_run) = running.void(ladder_path, name, reason)
    games = sum(len(match.stored) for match in matches)
    if as_json:
        print_json({"bot": name, "matches": len(matches), "games": games, "unbenched": unbenched})
        return
    say(f"Voided {plural(len(matches), 'match', 'matches')} of {name}, with {plural(games, 'game')}.")
    if unbenched:
        say(f"{name} is no longer benched.")
    say(f"`{for_ladder('arena games --voided', ladder_path)}` lists the old games.")
    if during_run:
        say("The run that is under way plays them again.")
    else:
        say(f"Next: {for_ladder('arena run', ladder_path)}")

"""`arena replay`."""

from typing import Annotated

import typer

from arena.cli.console import print_json
from arena.cli.options import DEFAULT_LADDER, JsonOption, LadderOption, PrivateOption

app = typer.Typer()


@app.command()
def replay(
    game_id: Annotated[str, typer.Argument(metavar="ID", help="A game's id, as `arena games` lists it.")],
    private: PrivateOption = False,
    ladder: LadderOption = DEFAULT_LADDER,
    as_json: JsonOption = False,
) -> None:
    """Show a stored game move by move, with its faults and what the bots noted."""
    from arena.cli.looking import look_at
    from arena.cli.show.replay import show_replay
    from arena.report.replays import stored_replay

    with look_at(ladder) as store:
        game = stored_replay(store, store.games.find(game_id), private=private or not as_json)
    if as_json:
        print_json(game)
    else:
        show_replay(game)

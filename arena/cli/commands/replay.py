"""`arena replay`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli.console import print_json
from arena.cli.options import DEFAULT_LADDER, JsonOption, LadderOption, PrivateOption
from arena.errors import InputError

if TYPE_CHECKING:
    from arena.record.replay import Replay

app = typer.Typer()


@app.command()
def replay(
    game_id: Annotated[
        str | None, typer.Argument(metavar="ID", help="A game's id, as `arena games` lists it.")
    ] = None,
    file: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="Take it from a file of replays: the first, with no ID."),
    ] = None,
    private: PrivateOption = False,
    ladder: LadderOption = DEFAULT_LADDER,
    as_json: JsonOption = False,
) -> None:
    """Show a game move by move, with its faults and what the bots noted."""
    from arena.cli.show.replay import show_replay

    game = _find(game_id, file, ladder, private=private or not as_json)
    if as_json:
        print_json(game)
    else:
        show_replay(game)


def _find(game_id: str | None, file: Path | None, ladder: Path, *, private: bool) -> "Replay":
    import os.path

    if game_id and not file and os.path.isfile(game_id):  # noqa: PTH113 (Path raises for a long name)
        game_id, file = None, Path(game_id)
    if file:
        from arena.record.replay import replay_json
        from arena.report.replay_files import saved_game

        return replay_json(*saved_game(file, game_id), private=private)
    if game_id is None:
        raise InputError("name a game: `arena games` lists their ids. Or read a file of replays with --from.")

    from arena.cli.looking import look_at
    from arena.report.replays import stored_replay

    with look_at(ladder) as store:
        return stored_replay(store, store.games.find(game_id), private=private)

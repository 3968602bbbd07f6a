"""`arena replay`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli.console import notice, print_json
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
    html: Annotated[
        Path | None,
        typer.Option("--html", metavar="FILE", help="Write it as one page that any browser can play."),
    ] = None,
    private: PrivateOption = False,
    ladder: LadderOption = DEFAULT_LADDER,
    as_json: JsonOption = False,
) -> None:
    """Show a game move by move, with its faults and what the bots noted."""
    from arena.cli.show.replay import show_replay

    if html and as_json:
        raise InputError("--html does not go with --json. Leave one of them out.")
    game = _find(game_id, file, ladder, private=private or not (as_json or html))
    if html:
        _write_page(game, html, keep=[ladder, file or Path(game_id or "")])
    elif as_json:
        print_json(game)
    else:
        show_replay(game)


def _write_page(game: "Replay", path: Path, keep: list[Path]) -> None:
    from arena.cli.output import whole_file
    from arena.web.viewer import replay_page

    with whole_file(path, keep=keep) as stream:
        stream.write(replay_page(game))
    if str(path) != "-":
        notice(f"Wrote {path}. Open it in a browser.")


def _find(game_id: str | None, file: Path | None, ladder: Path, *, private: bool) -> "Replay":
    import os.path

    if game_id and not file and os.path.isfile(game_id):  # noqa: PTH113 (Path raises for a long name)
        file, game_id = Path(game_id), None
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

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli.console import notice, print_json
from arena.cli.options import DEFAULT_LADDER, JsonOption, LadderOption, PrivateOption
from arena.errors import InputError

if TYPE_CHECKING:
    from arena.record.game import Record
    from arena.record.replay import Origin, Replay

app = typer.Typer()


@app.command()
def replay(
    game_id: Annotated[
        str | None, typer.Argument(metavar="ID", help="A game's id, as `arena games` lists it.")
    ] = None,
    file: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="Read a file of replays. The default is its first game."),
    ] = None,
    html: Annotated[
        Path | None,
        typer.Option("--html", metavar="FILE", help="Write the game as a single web page."),
    ] = None,
    bot: Annotated[
        str | None, typer.Option("--as", metavar="BOT", help="List that bot's turns, as it saw them.")
    ] = None,
    turn: Annotated[
        int | None,
        typer.Option("--turn", metavar="N", help="With --as: show that turn, and a test that rebuilds it."),
    ] = None,
    private: PrivateOption = False,
    ladder: LadderOption = DEFAULT_LADDER,
    as_json: JsonOption = False,
) -> None:
    """Show a game move by move, with its faults and notes."""
    from arena.cli.show.replay import show_replay

    if turn is not None and bot is None:
        raise InputError("--turn counts one bot's turns. Name that bot with --as.")
    given = [flag for flag, on in (("--as", bot is not None), ("--html", html), ("--json", as_json)) if on]
    if len(given) > 1:
        raise InputError(f"{given[0]} cannot be used with {given[1]}. Leave one of them out.")
    record, origin, game = _find(game_id, file, ladder, private=private or not (as_json or html))
    if bot is not None:
        _show_as(bot, turn, record, origin, game, ladder)
    elif html:
        _write_page(game, html, keep=[ladder, file or Path(game_id or "")])
    elif as_json:
        print_json(game)
    else:
        show_replay(game, record)


def _show_as(
    bot: str, number: int | None, record: "Record", origin: "Origin", game: "Replay", ladder: Path
) -> None:
    from arena.cli.show.replay import seat_names
    from arena.cli.show.turn import show_test, show_turn, show_turns
    from arena.record.turns import turns_of
    from arena.report.replays.seats import likely_source, seat_of

    names = seat_names(game)
    seat = seat_of(bot, game, names)
    try:
        turns = turns_of(record, seat, origin.rules, origin.penalties)
    except ValueError as error:
        raise InputError(f"game {game['id']} is damaged: {error}.") from None
    if not turns:
        raise InputError(f"{names[seat]} was never asked for a move in this game.")
    if number is None:
        show_turns(turns, record, seat)
        notice("Add --turn N to see one turn in full, with a test that rebuilds it.")
    elif 1 <= number <= len(turns):
        show_turn(turns[number - 1], number, record, game["id"], names)
        show_test(turns[number - 1].turn, number, game["id"], likely_source(game["seats"][seat], ladder))
    else:
        raise InputError(f"there is no turn {number}: {names[seat]} has turns 1 to {len(turns)}.")


def _write_page(game: "Replay", path: Path, keep: list[Path]) -> None:
    from arena.report.files import whole_file
    from arena.report.suffixes import HTML, check_suffix
    from arena.web.viewer import replay_page

    check_suffix(path, HTML)
    with whole_file(path, keep=keep) as stream:
        stream.write(replay_page(game))
    if str(path) != "-":
        notice(f"Wrote {path}. Open it in a browser.")


def _find(
    game_id: str | None, file: Path | None, ladder: Path, *, private: bool
) -> "tuple[Record, Origin, Replay]":
    import os.path

    if game_id and not file and os.path.isfile(game_id):  # noqa: PTH113 (Path raises for a long name)
        file, game_id = Path(game_id), None
    if file:
        from arena.record.replay import replay_json
        from arena.report.replays.files import saved_game

        record, origin = saved_game(file, game_id)
        return record, origin, replay_json(record, origin, private=private)
    if game_id is None:
        raise InputError("name a game: `arena games` lists their ids. Or read a file of replays with --from.")

    from arena.api.reading import stored_game

    return stored_game(ladder, game_id, private=private)

"""`arena games`."""

from typing import Annotated

import typer

from arena.cli.console import print_json
from arena.cli.options import DEFAULT_LADDER, JsonOption, LadderOption, SeasonOption

app = typer.Typer()

MOST_A_PAGE = 10_000


@app.command()
def games(
    bot: Annotated[
        str | None,
        typer.Option("--bot", metavar="NAME", help="Only this bot's games. NAME@2 is one version."),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option("--against", metavar="NAME", help="Only games with this bot at the table too."),
    ] = None,
    lost: Annotated[
        bool, typer.Option("--lost", help="Only games in which --bot did not come first.")
    ] = False,
    fault: Annotated[
        bool, typer.Option("--fault", help="Only games with a fault, of --bot if it is given.")
    ] = False,
    voided: Annotated[
        bool, typer.Option("--voided", help="The games that `arena void` took out of the results.")
    ] = False,
    best: Annotated[
        bool,
        typer.Option("--highlights", help="The longest games, the best comebacks and the luckiest wins."),
    ] = False,
    page: Annotated[int, typer.Option("--page", metavar="N", min=1, help="Which page to show.")] = 1,
    limit: Annotated[
        int, typer.Option("--limit", metavar="N", min=1, max=MOST_A_PAGE, help="Games on a page.")
    ] = 20,
    ladder: LadderOption = DEFAULT_LADDER,
    season: SeasonOption = None,
    as_json: JsonOption = False,
) -> None:
    """List stored games, with the ids that `arena replay` takes."""
    from arena.cli.looking import look_at
    from arena.cli.show.games import show_games, show_highlights
    from arena.errors import InputError
    from arena.report.games import GameFilter, highlights, list_games

    if best and (lost or fault):
        raise InputError("--highlights does not go with --lost or --fault. Leave one of them out.")
    wanted = GameFilter(bot, against, lost, fault, season, voided)
    with look_at(ladder) as store:
        if best and as_json:
            print_json({"highlights": [each.to_json() for each in highlights(store, wanted)]})
        elif best:
            show_highlights(highlights(store, wanted))
        elif as_json:
            print_json(list_games(store, wanted, page, limit).to_json())
        else:
            show_games(list_games(store, wanted, page, limit))

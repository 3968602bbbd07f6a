from typing import Annotated

import typer

from arena.cli.console import print_json
from arena.cli.options import DEFAULT_LADDER, JsonOption, LadderOption, SeasonOption
from arena.config.bounds import MAX_PAGE_SIZE

app = typer.Typer()


@app.command()
def games(
    bot: Annotated[
        str | None,
        typer.Option("--bot", metavar="NAME", help="Only this bot's games. NAME@2 is one version."),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option("--against", metavar="NAME", help="Only games against this bot."),
    ] = None,
    lost: Annotated[
        bool, typer.Option("--lost", help="Only games in which --bot did not come first.")
    ] = False,
    fault: Annotated[
        bool, typer.Option("--fault", help="Only games with a fault (by --bot, if you give it).")
    ] = False,
    voided: Annotated[
        bool, typer.Option("--voided", help="The games that `arena void` removed from the results.")
    ] = False,
    best: Annotated[
        bool,
        typer.Option("--highlights", help="The longest games, the best comebacks and the luckiest wins."),
    ] = False,
    page: Annotated[int, typer.Option("--page", metavar="N", min=1, help="Which page to show.")] = 1,
    limit: Annotated[
        int, typer.Option("--limit", metavar="N", min=1, max=MAX_PAGE_SIZE, help="Games on a page.")
    ] = 20,
    ladder: LadderOption = DEFAULT_LADDER,
    season: SeasonOption = None,
    as_json: JsonOption = False,
) -> None:
    """List stored games, with the ids that `arena replay` takes."""
    from arena import api

    result = api.Ladder(ladder).games(
        bot=bot,
        against=against,
        lost=lost,
        fault=fault,
        voided=voided,
        highlights=best,
        page=page,
        limit=limit,
        season=season,
    )
    if as_json:
        print_json(result.to_dict())
    else:
        from arena.cli.show.games import show_games

        show_games(result._report)

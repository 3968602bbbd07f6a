from typing import Annotated

import typer

from arena.cli.console import print_json
from arena.cli.options import (
    ClusterOption,
    ForOption,
    JsonOption,
    LimitsOption,
    RulesOption,
    SandboxOption,
    SeedOption,
    SetOption,
    SettingsFromOption,
    SeveralBots,
    WorkersOption,
)
from arena.cli.progress import ProgressLine
from arena.config.bounds import MAX_MATCH_GAMES

app = typer.Typer()


@app.command(cls=SeveralBots)
def review(
    bot: Annotated[str, typer.Argument(metavar="BOT", help="The bot to review.")],
    against: Annotated[
        list[str] | None,
        typer.Option("--against", metavar="BOT...", help="Its opponents. The default is strategist."),
    ] = None,
    reference: Annotated[
        str, typer.Option("--reference", metavar="BOT", help="The bot that is asked what it would do.")
    ] = "champion",
    games: Annotated[
        int | None,
        typer.Option(
            "--games", metavar="N", min=1, max=MAX_MATCH_GAMES, help="How many games, not counting reruns."
        ),
    ] = None,
    time_limit: ForOption = None,
    seats: Annotated[
        int | None,
        typer.Option(
            "--seats", metavar="N", min=2, max=10, help="Players in a game. The opponents fill the seats."
        ),
    ] = None,
    setting: SetOption = None,
    rules: RulesOption = None,
    limits: LimitsOption = None,
    seed: SeedOption = None,
    sandbox: SandboxOption = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    ladder: SettingsFromOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find the habits that cost a bot its games.

    A stronger bot is asked at each turn. Where the two disagree, the game is played again with its move. It
    takes about a minute, unless you give --games or --for.
    """
    from arena import api

    with ProgressLine() as progress:
        result = api.review(
            bot,
            against=against or (),
            reference=reference,
            games=games,
            for_=time_limit,
            seats=seats,
            set=setting,
            rules=rules,
            limits=limits,
            seed=seed,
            sandbox=sandbox,
            workers=workers,
            cluster=cluster,
            ladder=ladder,
            progress=progress,
        )
    if as_json:
        print_json(result.to_dict())
    else:
        from arena.cli.show.review import show_review

        show_review(result._report)

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli.console import notice, print_json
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
from arena.errors import CheckFailed

if TYPE_CHECKING:
    from arena.api import CompareResult

app = typer.Typer()


@app.command(cls=SeveralBots)
def compare(
    new: Annotated[str, typer.Argument(metavar="NEW", help="The bot to test.")],
    old: Annotated[str, typer.Argument(metavar="OLD", help="The bot to compare it with.")],
    field: Annotated[
        list[str] | None,
        typer.Option(
            "--field", metavar="BOT...", help="NEW and OLD each play these opponents, and not each other."
        ),
    ] = None,
    setting: SetOption = None,
    margin: Annotated[
        str,
        typer.Option(
            "--margin", metavar="POINTS", help="What counts as equal: 1 is 49% to 51% of wins at two seats."
        ),
    ] = "1",
    precision: Annotated[
        str | None,
        typer.Option("--precision", metavar="POINTS", help="Play on until the edge is this exact."),
    ] = None,
    max_games: Annotated[
        int,
        typer.Option(
            "--max-games", metavar="N", min=1, max=MAX_MATCH_GAMES, help="Stop after this many games."
        ),
    ] = 100_000,
    time_limit: ForOption = None,
    state: Annotated[
        Path | None,
        typer.Option("--state", metavar="FILE", help="Save the results in this file, and resume from it."),
    ] = None,
    check: Annotated[
        bool,
        typer.Option(
            "--check",
            help="For CI: exit with 0 once it is clear that NEW is not worse by more than the margin. "
            "Exit with 3 otherwise, or if NEW crashes or makes an illegal move.",
        ),
    ] = False,
    seats: Annotated[
        int | None,
        typer.Option(
            "--seats",
            metavar="N",
            min=2,
            max=10,
            help="Players in a game. OLD, or the opponent, takes the extra seats.",
        ),
    ] = None,
    against: Annotated[
        list[str] | None,
        typer.Option("--against", metavar="BOT...", help="Give the extra seats to these bots instead."),
    ] = None,
    unpaired: Annotated[
        bool, typer.Option("--unpaired", help="Play each deal once, and not with NEW in each seat.")
    ] = False,
    rules: RulesOption = None,
    limits: LimitsOption = None,
    seed: SeedOption = None,
    sandbox: SandboxOption = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    ladder: SettingsFromOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play until it is clear which of two bots is stronger.

    The verdict is stronger, weaker, equal or undecided. Each bot is an example bot, a path, NAME=PATH or
    NAME@VERSION.
    """
    from arena.api import comparing

    resume_hint = (
        "Run the same command to resume." if state else "Use --state FILE to make a comparison resumable."
    )
    try:
        with ProgressLine() as progress:
            result = comparing.compare(
                new,
                old,
                field=field or (),
                set=setting,
                margin=margin,
                precision=precision,
                unpaired=unpaired,
                max_games=max_games,
                for_=time_limit,
                state=state,
                check=check,
                seats=seats,
                against=against or (),
                rules=rules,
                limits=limits,
                seed=seed,
                sandbox=sandbox,
                workers=workers,
                cluster=cluster,
                ladder=ladder,
                progress=progress,
            )
    except KeyboardInterrupt:
        notice(resume_hint)
        raise
    except comparing.CannotPlay as error:
        _show(error.result, as_json)
        raise
    _show(result, as_json)
    if result._report.ending == "time":
        notice(resume_hint)
    if result._report.breakdown:
        raise CheckFailed(result._report.breakdown, advice="`arena check BOT` explains what is wrong.")
    if result.passed is False:
        raise typer.Exit(CheckFailed.exit_code)


def _show(result: "CompareResult", as_json: bool) -> None:
    from arena.cli.show.comparison import show_comparison
    from arena.report.comparison_text import headline

    if not as_json:
        show_comparison(result._report)
        return
    print_json(result.to_dict())
    if result.passed is False and not result._report.breakdown:
        notice(headline(result._report))

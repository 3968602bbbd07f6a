"""`arena standings`."""

from typing import Annotated

import typer

from arena.cli.console import print_json
from arena.cli.options import DEFAULT_LADDER, JsonOption, LadderOption, SeasonOption

app = typer.Typer()


@app.command()
def standings(
    ladder: LadderOption = DEFAULT_LADDER,
    head_to_head: Annotated[bool, typer.Option("--head-to-head", help="Also show who beat whom.")] = False,
    season: SeasonOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show the ladder's standings. It works during a run too."""
    from arena.config.ladder import load_ladder
    from arena.report.ladder import ladder_standings
    from arena.store.store import Store

    written = load_ladder(ladder)
    with Store.for_reading(ladder) as store:
        result = ladder_standings(written, store, season)
    if as_json:
        print_json(result.to_json())
        return

    from arena.cli.show.standings import show_head_to_head, show_standings

    show_standings(result)
    if head_to_head:
        show_head_to_head(result)

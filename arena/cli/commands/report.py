from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import notice
from arena.cli.options import DEFAULT_LADDER, LadderOption, SeasonOption

app = typer.Typer()


@app.command()
def report(
    name: Annotated[str, typer.Argument(metavar="NAME", help="An entrant, even a refused one.")],
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    season: SeasonOption = None,
    ladder: LadderOption = DEFAULT_LADDER,
) -> None:
    """Write a private report for one entrant, to answer an appeal.

    It has their submissions, results, logs, faults and replays, but no other entrant's private data.
    """
    from arena.api.standings import write_report
    from arena.web.viewer import replay_page

    name = write_report(ladder, name, season, folder, replay_page)
    notice(f"Wrote the report for {name}. Start with {folder / 'README.md'}.")

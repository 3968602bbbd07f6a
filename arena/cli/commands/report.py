from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import notice
from arena.cli.options import DEFAULT_LADDER, LadderOption, SeasonOption
from arena.errors import InputError
from arena.text import plural

app = typer.Typer()


@app.command()
def report(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="An entrant, even a refused one.")
    ] = None,
    folder: Annotated[Path | None, typer.Argument(metavar="DIR", help="A new or empty folder.")] = None,
    everyone: Annotated[
        Path | None,
        typer.Option("--all", metavar="DIR", help="A folder in DIR for each entrant. It can be run again."),
    ] = None,
    season: SeasonOption = None,
    ladder: LadderOption = DEFAULT_LADDER,
) -> None:
    """Write a private report for one entrant, or feedback for all.

    It has their submissions, results, logs, faults and replays, but no other entrant's private data.
    """
    from arena.api.reading import note_disclosure
    from arena.api.standings import write_report, write_reports
    from arena.web.viewer import replay_page

    if everyone and name is None:
        count, left = write_reports(ladder, season, everyone, replay_page)
        notice(f"Wrote {plural(count, 'report')} to {everyone}. Give each entrant only their own folder.")
        for each in left:
            notice(f"{everyone / each} is no entrant's folder now. It stays, since it has files of yours.")
    elif name is not None and folder and not everyone:
        name = write_report(ladder, name, season, folder, replay_page)
        notice(f"Wrote the report for {name}. Start with {folder / 'README.md'}.")
    else:
        raise InputError("write `arena report NAME DIR` for one entrant, or `arena report --all DIR`.")
    note_disclosure(ladder, notice)

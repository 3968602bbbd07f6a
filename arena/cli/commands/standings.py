from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import notice, print_json
from arena.cli.options import DEFAULT_LADDER, JsonOption, LadderOption, SeasonOption

app = typer.Typer()


@app.command()
def standings(
    head_to_head: Annotated[
        bool, typer.Option("--head-to-head", help="Show who beat whom, even with many bots.")
    ] = False,
    csv: Annotated[
        Path | None,
        typer.Option("--csv", metavar="FILE", help="Write a spreadsheet with a row for every entrant."),
    ] = None,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print a Markdown table to paste.")] = False,
    season: SeasonOption = None,
    ladder: LadderOption = DEFAULT_LADDER,
    as_json: JsonOption = False,
) -> None:
    """Show the ladder's standings. It works during a run too."""
    from arena import api
    from arena.errors import InputError

    if as_json + markdown + (str(csv) == "-") > 1:
        raise InputError("only one of --json, --markdown and --csv - can write to standard output.")
    result = api.Ladder(ladder).standings(
        season=season, csv=csv, progress=lambda event: notice(event.message)
    )
    if as_json:
        print_json(result.to_dict())
    elif markdown:
        from arena.report.standings.grades import standings_markdown

        print(standings_markdown(result._report), end="")
    elif not csv:
        from arena.cli.show.standings import show_standings

        show_standings(result._report, head_to_head=head_to_head)
    if csv or markdown:
        for remark in result._report.remarks:
            notice(remark)
    for line in result._report.advice if csv else ():
        notice(line)
    if result._running:
        notice("A run is in progress, so these standings are not final.")

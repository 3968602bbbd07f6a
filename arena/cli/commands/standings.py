"""`arena standings`."""

from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import notice, print_json
from arena.cli.options import DEFAULT_LADDER, JsonOption, LadderOption, SeasonOption

app = typer.Typer()


@app.command()
def standings(
    head_to_head: Annotated[
        bool, typer.Option("--head-to-head", help="Show who beat whom, however large the field.")
    ] = False,
    csv: Annotated[
        Path | None,
        typer.Option("--csv", metavar="FILE", help="Write a row for every entrant there, for a spreadsheet."),
    ] = None,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print a Markdown table to paste.")] = False,
    season: SeasonOption = None,
    ladder: LadderOption = DEFAULT_LADDER,
    as_json: JsonOption = False,
) -> None:
    """Show the ladder's standings. It works during a run too."""
    from arena.cli.output import whole_file
    from arena.config.ladder import load_ladder
    from arena.errors import InputError
    from arena.report.grades import grades, standings_markdown
    from arena.report.ladder import ladder_standings
    from arena.report.sheets import write_csv
    from arena.store.store import Store
    from arena.text import plural

    if as_json + markdown + (str(csv) == "-") > 1:
        raise InputError("only one of --json, --markdown and --csv - can write to standard output.")
    written = load_ladder(ladder)
    with Store.for_reading(ladder) as store, store.snapshot():
        result = ladder_standings(written, store, season)
        if csv:
            rows = grades(result, store)
            with whole_file(csv, keep=[ladder]) as stream:
                write_csv(stream, rows)
            if str(csv) != "-":
                notice(f"Wrote {plural(len(rows) - 1, 'row')} to {csv}.")
        running = store.running.progress() is not None
    if as_json:
        print_json(result.to_json())
    elif markdown:
        print(standings_markdown(result), end="")
    elif not csv:
        from arena.cli.show.standings import show_standings

        show_standings(result, head_to_head=head_to_head)
    if csv or markdown:
        for remark in result.remarks:
            notice(remark)
    if running:
        notice("A run is under way, so these standings are not final.")

from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import notice, print_json, say
from arena.cli.options import DEFAULT_LADDER, JsonOption, LadderOption, SeasonOption
from arena.errors import InputError

app = typer.Typer()


@app.command()
def marks(
    out: Annotated[Path, typer.Argument(metavar="OUT.csv", help="Where to write the filled sheet.")],
    gradebook: Annotated[
        Path,
        typer.Option("--gradebook", metavar="FILE", help="Moodle's grading worksheet or Canvas's gradebook."),
    ],
    column: Annotated[
        str | None,
        typer.Option("--column", metavar="NAME", help="The assignment, if Canvas's gradebook has several."),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace marks and comments that the sheet already has.")
    ] = False,
    rescale: Annotated[
        bool, typer.Option("--rescale", help="Convert the marks, if the sheet has another maximum.")
    ] = False,
    comments: Annotated[
        bool, typer.Option("--comments", help="Explain each mark in Moodle's feedback comments.")
    ] = False,
    season: SeasonOption = None,
    ladder: LadderOption = DEFAULT_LADDER,
    as_json: JsonOption = False,
) -> None:
    """Fill in a course system's sheet with the marks.

    Students are found by the system's own id. Nothing else in the sheet changes.
    """
    from arena.api.gradebook import write_marks
    from arena.cli.show.gradebook import summary
    from arena.report.gradebook import Wishes

    if as_json and str(out) == "-":
        raise InputError("only one of --json and the sheet can go to standard output. Name a file.")
    filled = write_marks(ladder, out, gradebook, Wishes(column, replace, rescale, comments), season, notice)
    if as_json:
        print_json(filled.to_dict())
    else:
        for line in summary(filled, out, ladder):
            (notice if str(out) == "-" else say)(line)

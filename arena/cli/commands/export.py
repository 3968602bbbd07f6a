from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import notice, print_json
from arena.cli.options import DEFAULT_LADDER, JsonOption, LadderOption, PrivateOption

app = typer.Typer()


@app.command()
def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write. `-` is standard output.")],
    private: PrivateOption = False,
    ladder: LadderOption = DEFAULT_LADDER,
    as_json: JsonOption = False,
) -> None:
    """Write every stored game as JSON lines or CSV.

    A FILE that ends with .csv gets a table, with a row for each game.
    """
    from arena.api import reading
    from arena.report.suffixes import GAMES, check_suffix
    from arena.text import plural

    check_suffix(file, GAMES)
    count = reading.export(ladder, file, private=private)
    reading.note_disclosure(ladder, notice)
    if str(file) == "-":
        return
    if as_json:
        print_json({"games": count, "file": str(file)})
    else:
        notice(f"Wrote {plural(count, 'game')} to {file}.")

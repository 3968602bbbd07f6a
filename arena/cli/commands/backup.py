from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import notice, print_json, say
from arena.cli.options import DEFAULT_LADDER, JsonOption, LadderOption

app = typer.Typer()


@app.command()
def backup(
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="A zip, or a tar if its name says so, as backup.tar.gz does."),
    ],
    ladder_path: LadderOption = DEFAULT_LADDER,
    as_json: JsonOption = False,
) -> None:
    """Save the ladder and all its data in one file.

    It is safe while the ladder runs or is hosted. Keep the file private: it holds the secret seed and
    everyone's code. An earlier backup of that name is replaced.
    """
    from arena.backup.writing import write_backup

    summary = write_backup(ladder_path, file)
    for note in summary.manifest.notes:
        notice(note)
    if as_json:
        print_json(summary.to_dict())
        return
    say(f"Wrote {file}: {summary.ladder} with {summary.contents}.")
    say("Keep it private, and on another disk. `arena restore` brings it up in an empty folder.")

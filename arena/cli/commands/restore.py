from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import notice, print_json, say
from arena.cli.options import JsonOption
from arena.config.location import for_ladder
from arena.system import shell

app = typer.Typer()


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that `arena backup` wrote.")],
    as_json: JsonOption = False,
) -> None:
    """Bring a backup's ladder up in this folder.

    Run it in an empty folder. It checks every file first, and overwrites nothing.
    """
    from arena.backup.restoring import restore_backup

    summary = restore_backup(file, Path())
    for note in summary.manifest.notes:
        notice(note)
    if as_json:
        print_json(summary.to_dict())
        return
    created = f"{summary.manifest.created.astimezone():%Y-%m-%d %H:%M %Z}"
    say(f"Restored {summary.ladder} as it was at {created}, with {summary.contents}.")
    go_on = "arena run" if summary.counts.waiting is None else "arena host"
    steps = (for_ladder(command, summary.ladder) for command in ("arena verify", go_on))
    say(f"Next:\n\n    {shell.one_after_another(*steps)}")

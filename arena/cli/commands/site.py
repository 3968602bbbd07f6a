from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import notice, say
from arena.cli.options import DEFAULT_LADDER, LadderOption
from arena.config.location import STORE_FOLDER

app = typer.Typer()


@app.command()
def site(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="Where to write it. An earlier site there is replaced.")
    ],
    ladder: LadderOption = DEFAULT_LADDER,
) -> None:
    """Write the web pages as static files, for any web host."""
    from arena.api.reading import open_store
    from arena.config.ladder import load_ladder
    from arena.web.folder import write_folder
    from arena.web.site import site_files

    written = load_ladder(ladder)
    with open_store(ladder) as store:
        count = write_folder(folder, site_files(written, store))
    say(f"Wrote {count:,} files. Open {folder / 'index.html'}")
    if (stores := ladder.parent / STORE_FOLDER).resolve().is_relative_to(folder.resolve()):
        notice(
            f"Do not publish this folder: {stores} in it contains the secret seed and everyone's code. "
            "Give the site a folder of its own."
        )

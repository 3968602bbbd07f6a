from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import notice, say
from arena.cli.options import DEFAULT_LADDER, LadderOption, SeasonOption
from arena.config.location import STORE_FOLDER

app = typer.Typer()


@app.command()
def site(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="Where to write it. An earlier site there is replaced.")
    ],
    pseudonyms: Annotated[
        bool, typer.Option("--pseudonyms", help="Hide every name and team, and print who is who.")
    ] = False,
    season: SeasonOption = None,
    ladder: LadderOption = DEFAULT_LADDER,
) -> None:
    """Write the web pages as static files, for any web host.

    They have no logs, notes, tracebacks or refusals.
    """
    from arena.api.reading import note_disclosure, open_store
    from arena.config.ladder import load_ladder
    from arena.web.folder import write_folder
    from arena.web.pseudonyms import Pseudonyms
    from arena.web.site import site_files

    written = load_ladder(ladder)
    with open_store(ladder) as store, store.snapshot():
        naming = Pseudonyms(written, store) if pseudonyms else None
        count = write_folder(folder, site_files(written, store, season, naming))
    note_disclosure(ladder, notice)
    say(f"Wrote {count:,} files. Open {folder / 'index.html'}")
    if naming:
        for pseudonym, name in sorted(naming.shown.items(), key=lambda pair: pair[1].casefold()):
            say(f"{pseudonym}\t{name}")
        notice(
            "This list is not in the site. Keep it private, and the seed too: "
            "whoever knows or guesses the seed can work out who is who."
        )
    if (stores := ladder.parent / STORE_FOLDER).resolve().is_relative_to(folder.resolve()):
        notice(
            f"Do not publish this folder: {stores} in it contains the secret seed and everyone's code. "
            "Give the site a folder of its own."
        )

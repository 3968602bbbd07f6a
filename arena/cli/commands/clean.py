import typer

from arena.cli.console import notice, print_json, say
from arena.cli.options import JsonOption
from arena.text import plural

app = typer.Typer()


@app.command()
def clean(as_json: JsonOption = False) -> None:
    """Remove the arena's containers, images and cached packages.

    It keeps results, submitted bots and anything that a run is using. Images are rebuilt when needed.
    """
    from dataclasses import asdict

    from arena.api import machine

    cleaned = machine.clean(notice)
    if as_json:
        print_json(asdict(cleaned))
        return
    say(f"Removed {plural(cleaned.containers, 'container')} and {plural(cleaned.images, 'image')}.")
    if cleaned.containers_kept:
        kept = plural(cleaned.containers_kept, "container")
        say(f"Kept {kept} of active runs or other users, and their images.")

"""The kit's files, in a folder or a zip."""

import shlex
from importlib import resources
from pathlib import Path

from jinja2 import StrictUndefined, Template

from arena.bots.starter import starter_files
from arena.config.ladder import LadderConfig
from arena.config.new_files import write_new
from arena.data import shipped
from arena.errors import InputError
from arena.kit.ladder import left_out, practice_ladder
from arena.kit.wheel import PROTO, own_wheel, zipped

FOLDER = "uno-kit"
"""The one folder in the zip."""


def kit_files(ladder: LadderConfig, url: str | None = None) -> dict[str, bytes]:
    """`url` is the address of the host that takes the bots, if there is one. No ladder file is read."""
    name, wheel = own_wheel()
    source = resources.files(__package__).joinpath("README.md.jinja").read_text(encoding="utf-8")
    page = Template(source, undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True).render(
        wheel=name, seats=ladder.settings.seats, left_out=left_out(ladder), url=url and shlex.quote(url)
    )
    return {
        "README.md": page.encode(),
        "ladder.yaml": practice_ladder(ladder).encode(),
        **{f"my_bot/{path}": content for path, content in starter_files().items()},
        "arena.proto": (shipped("proto") / PROTO).read_bytes(),
        name: wheel,
    }


def kit_zip(ladder: LadderConfig, url: str | None = None) -> bytes:
    return zipped({f"{FOLDER}/{path}": content for path, content in kit_files(ladder, url).items()})


def write_kit(ladder: LadderConfig, path: Path) -> None:
    """A folder must be new or empty, since all that is in it will be handed out."""
    try:
        if path.suffix.lower() == ".zip":
            write_new(path.parent, {path.name: kit_zip(ladder)})
        elif path.is_dir() and any(path.iterdir()):
            raise InputError(f"{path} is not empty, and was not changed. Delete it, or name a new folder.")
        else:
            write_new(path, kit_files(ladder))
    except NotADirectoryError:
        raise InputError(f"{path} cannot be created: a file is in the way. Choose another name.") from None
    except FileExistsError:
        raise InputError(f"{path} already exists, and was not changed. Delete it, or name another.") from None

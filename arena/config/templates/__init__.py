"""The ladder files that `arena init` starts from."""

from importlib.resources import files
from pathlib import Path

from arena.config.new_files import write_new
from arena.errors import InputError


def write_template(name: str, path: Path) -> None:
    content = files(__name__).joinpath(f"{name}.yaml").read_bytes()
    try:
        write_new(path.parent, {path.name: content})
    except NotADirectoryError:
        raise InputError(f"{path.parent} is not a folder. Name another file with --ladder.") from None
    except FileExistsError:
        raise InputError(
            f"{path} already exists, and was not changed. For a second ladder, use --ladder FILE."
        ) from None

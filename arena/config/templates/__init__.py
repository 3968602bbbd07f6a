"""The ladder files that `arena init` starts from."""

from importlib.resources import files
from pathlib import Path

from arena.errors import InputError


def write_template(name: str, path: Path) -> None:
    content = files(__name__).joinpath(f"{name}.yaml").read_bytes()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        raise InputError(f"{path.parent} is not a folder. Name another file with --ladder.") from None
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        raise InputError(
            f"{path} already exists, and was not changed. For a second ladder, use --ladder FILE."
        ) from None

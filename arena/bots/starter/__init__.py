"""The bot that `arena new` writes."""

from importlib.resources import files
from pathlib import Path

from arena.bots.examples import example_bots
from arena.config.bots import check_name
from arena.config.new_files import write_new
from arena.errors import InputError

_FILES = ("bot.py", "test_bot.py")


def starter_files() -> dict[str, bytes]:
    return {name: files(__name__).joinpath(f"{name}.txt").read_bytes() for name in _FILES}


def write_starter(folder: Path) -> None:
    """Nothing is ever overwritten."""
    check_name(folder.resolve().name)
    if str(folder) in example_bots():
        raise InputError(f'"{folder}" is the name of an example bot. Choose another name.')
    if folder.suffix.lower() == ".py":
        raise InputError(f"a new bot is a folder. Leave out the .py: arena new {folder.with_suffix('')}")
    try:
        write_new(folder, starter_files())
    except NotADirectoryError:
        raise InputError(f"{folder} cannot be created: a file is in the way. Choose another name.") from None
    except FileExistsError as error:
        raise InputError(
            f"{error.filename} already exists, and was not changed. Choose another name."
        ) from None

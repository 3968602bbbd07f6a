"""Reads and writes the file of `--state`, for `compare` and `tune`."""

import json
import os
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

from arena.bots.sources import find_bot
from arena.config.encoding import read_text
from arena.config.new_files import check_space
from arena.errors import BadArgument, InputError
from arena.system import files

START_AGAIN = "Name another file to start again."

_Saved = TypeVar("_Saved")


def read_state(path: Path, command: str, most_bytes: int, parse: Callable[[Any], _Saved]) -> _Saved | None:
    """None if there is no file yet, or an empty one. `parse` gets its JSON, and may fail on what is wrong."""
    if str(path) == "-" or (path.exists() and not path.is_file()):
        raise BadArgument(f"state: {path} is not a file. Give a file's name, such as {command}.json.")
    if not path.exists() or not (text := read_text(path, most_bytes)).strip():
        return None
    try:
        return parse(json.loads(text))
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
        raise damaged(path, command) from None


def write_state(path: Path, text: str) -> None:
    """Writes atomically, so the command may be killed at any time."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".arena-{threading.get_native_id()}.part")
    try:
        draft.write_text(text + "\n", encoding="utf-8")
        files.replace(draft, target)
    except OSError as error:
        if os.path.lexists(draft):
            draft.unlink()
        check_space(path, error)
        raise BadArgument(f"state: {path} cannot be written: {error.strerror}.") from error


def damaged(path: Path, command: str) -> InputError:
    return InputError(f"{path} is damaged, or was not written by `arena {command}`. {START_AGAIN}")


def check_outside(path: Path, bots: Iterable[str]) -> None:
    """In a bot's folder the file would become part of that bot, which could then read the seed."""
    target = Path(os.path.realpath(path))
    for bot in bots:
        try:
            folder = find_bot(bot).path.resolve()
        except InputError:
            continue  # a stored bot, or a mistake that is named later
        if folder in target.parents:
            raise BadArgument(f"state: {path} would become one of the files of {bot}. Keep it elsewhere.")

"""From a `BOT`, as a user types it, to a checked package."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from arena.bots.archives import SNIFFED_BYTES, SUFFIXES, is_archive, list_archive, unreadable_format
from arena.bots.examples import example_bots, reserved_names
from arena.bots.finding import MAX_PACKED_BYTES, find_in
from arena.bots.folders import list_folder, on_disk
from arena.bots.intake import MAX_BYTES, Member
from arena.bots.loose_files import is_python
from arena.bots.package import Package
from arena.bots.program import read_program
from arena.bots.python_source import check_python
from arena.config.bots import default_name, split_bot
from arena.config.settings import ContainerOptions
from arena.errors import InputError

_KINDS = "a bot is a .py file, a folder with bot.py in it, or a zip or tar of such a folder."


class NotABot(InputError):
    """The files are there, and cannot be used."""

    def __init__(self, path: Path | str, reason: str) -> None:
        super().__init__(f"{path}: {reason}")
        self.reason = reason


class Loaded(NamedTuple):
    package: Package
    left_out: tuple[str, ...]
    """The files and folders that lay outside the bot."""


@dataclass(frozen=True)
class Source:
    """Where a bot's files are, and what it is called."""

    name: str
    path: Path


def find_bot(argument: str, base: Path = Path()) -> Source:
    """Find an example's name, a path relative to `base`, or `NAME=` either of them.

    A reserved name always means the example, so no entrant's folder can take its place.
    """
    name, bot = split_bot(argument, base)
    path = locate(bot, base)
    if path is None:
        raise _missing(bot, base)
    return Source(name or default_name(str(path)), path)


def load_package(path: Path, containers: ContainerOptions | None = None) -> Package:
    """Read and check the bot at `path`. None of its code runs."""
    return load_path(path, containers or ContainerOptions()).package


def load_path(path: Path, containers: ContainerOptions) -> Loaded:
    try:
        if path.is_dir():
            return load_members(list_folder(path), containers)
        if not path.is_file():
            raise InputError(_KINDS)
        with path.open("rb") as content:
            start, name = content.read(SNIFFED_BYTES), path.name.lower()
            content.seek(0)
            if is_archive(start) or unreadable_format(start) or (start and name.endswith(SUFFIXES)):
                # A host's uploads come this way, and a small one must not fill its disk.
                return load_members(list_archive(content), containers, MAX_BYTES)
        if not (is_python(name) or name.endswith(SUFFIXES)):
            raise InputError(_KINDS)
        if not start:
            raise InputError("the file is empty. Save or upload it again.")
        return load_members([on_disk(path.resolve(), "bot.py")], containers)
    except InputError as error:
        raise NotABot(path, str(error)) from None
    except OSError as error:
        raise NotABot(error.filename or path, f"cannot be read: {error.strerror}.") from None


def load_members(
    members: Sequence[Member], containers: ContainerOptions, room: int = MAX_PACKED_BYTES
) -> Loaded:
    files, main, left_out = find_in(members, dockerfiles=containers.allow_dockerfiles, room=room)
    program = read_program(files, containers)
    # Another base image may hold a newer Python, whose syntax ours cannot judge.
    if program.runs_sdk and containers.base_image is None:
        try:
            check_python(files)
        except InputError as error:
            if not str(error).startswith("bot.py"):
                raise
            raise InputError(main + str(error).removeprefix("bot.py")) from None
    return Loaded(Package.of(files), left_out)


def locate(text: str, base: Path) -> Path | None:
    if example := reserved_names().get(text):
        return example
    # Unlike Path's methods, these raise nothing for an unknown user, a NUL or a name that is too long.
    for spelling in (text, os.path.expanduser(text), text.replace("\\", "/")):  # noqa: PTH111
        if text and os.path.exists(base / spelling):  # noqa: PTH110
            return base / spelling
    return example_bots().get(text.strip().lower())


def _missing(text: str, base: Path) -> InputError:
    examples = list(example_bots())
    try:
        nearby = [path.name for path in (base / text).parent.iterdir()]
    except (OSError, ValueError):
        nearby = []
    known = examples + [str(Path(text).parent / name) for name in nearby]
    close = get_close_matches(text, known, n=1, cutoff=0.7)
    advice = f'Did you mean "{close[0]}"?' if close else f"The example bots are {', '.join(examples)}."
    return InputError(f'There is no bot "{text[:200]}": it is not a file, folder or example. {advice}')

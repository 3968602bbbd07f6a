"""What lies at the top of an export, alike for a zip and a folder. Each student's files are read apart."""

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from arena.bots.archives import HeadersTooLarge, open_zip
from arena.bots.folders import list_folder, on_disk
from arena.bots.intake import LEFT_OUT, Member
from arena.errors import InputError

MAX_DIRECTORY_BYTES = 32 * 2**20
"""Of a zip's list of files, which is all of it that stays in memory."""
MAX_ITEMS = 100_000


@dataclass(frozen=True)
class Item:
    name: str
    file: Member | None = None
    """None for a folder."""
    children: Callable[[], list["Item"]] = list
    members: Callable[[], list[Member]] = list
    """A folder's files at any depth, with paths that start inside it."""

    def child(self, name: str) -> "Item | None":
        return next((each for each in self.children() if each.name == name), None)

    @property
    def is_litter(self) -> bool:
        return bool(LEFT_OUT.fullmatch(self.name))


def folder_item(path: Path) -> Item:
    name = Path(os.path.abspath(path)).name  # noqa: PTH100 (a link keeps its own name)
    return Item(name, None, partial(_in_folder, path), partial(_readable, partial(list_folder, path)))


def zip_item(path: Path) -> Item | None:
    """None if it cannot be read as a zip."""
    try:
        members = open_zip(path, MAX_DIRECTORY_BYTES)
    except HeadersTooLarge:
        raise InputError(
            f"{path}: its list of files is over {MAX_DIRECTORY_BYTES >> 20} MiB. "
            "If it is a course's export, unpack it, and submit the folder."
        ) from None
    except (InputError, OSError):
        return None
    paths = [each._replace(name=each.name.replace("\\", "/").removeprefix("./")) for each in members]
    return _zipped_folder(path.stem, paths)


def _in_folder(folder: Path) -> list[Item]:
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        return []  # Reading its members says why.
    if len(paths) > MAX_ITEMS:
        raise InputError(f"{folder} has more than {MAX_ITEMS:,} files and folders.")
    is_folder = os.path.isdir  # Unlike Path's, it never raises.
    return [folder_item(p) if is_folder(p) else Item(p.name, on_disk(p, p.name)) for p in paths]


def _readable(listing: Callable[[], list[Member]]) -> list[Member]:
    try:
        return listing()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}.") from None


def _zipped_folder(name: str, members: Sequence[Member]) -> Item:
    return Item(name, None, partial(_in_zip, members), partial(list, members))


def _in_zip(members: Sequence[Member]) -> list[Item]:
    files, folders = [], defaultdict[str, list[Member]](list)
    for each in members:
        first, slash, rest = each.name.partition("/")
        if slash:
            folders[first].append(each._replace(name=rest))
        elif first:
            files.append(Item(first, each))
    items = [*files, *(_zipped_folder(name, inner) for name, inner in folders.items())]
    return sorted(items, key=lambda item: item.name)

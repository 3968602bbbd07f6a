"""The bots that come with the arena."""

from functools import cache
from pathlib import Path

from arena.bots.folders import read_folder
from arena.bots.package import Package, digest_of
from arena.data import shipped
from arena_sdk.loading import LATER_EXAMPLES


def example_bots() -> dict[str, Path]:
    """Each example's folder, by its name."""
    folders = sorted(shipped("example_bots").iterdir())
    return {folder.name: folder for folder in folders if folder.is_dir() and folder.name[0].isalpha()}


def reserved_names() -> dict[str, Path]:
    """The examples whose names always mean them, even if the user has a bot of that name."""
    return {name: folder for name, folder in example_bots().items() if name not in LATER_EXAMPLES}


def is_example(package: Package) -> bool:
    """Whether it has exactly an example's files. A name proves nothing."""
    return package.digest in example_digests()


@cache
def example_digests() -> frozenset[str]:
    return frozenset(digest_of(read_folder(folder)) for folder in example_bots().values())

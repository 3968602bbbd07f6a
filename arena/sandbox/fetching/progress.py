"""Lets a command see what its workers are fetching, by a note in the cache that is named after the list."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from arena.bots.package import Package
from arena.bots.program import read_program
from arena.config.settings import ContainerOptions
from arena.errors import InputError
from arena.sandbox.disk import cache_folder, content_key
from arena.text import Notify

_STALE_SECONDS = 5.0
"""A note is written several times a second, so an older one was left by a process that was killed."""


@contextmanager
def published(requirements: Sequence[str]) -> Iterator[Notify]:
    note = _note(requirements)
    note.parent.mkdir(parents=True, exist_ok=True)

    def publish(status: str) -> None:
        with suppress(OSError):  # The fetch itself will show a full disk.
            note.with_suffix(".new").write_text(status, encoding="utf-8")
            note.with_suffix(".new").replace(note)

    try:
        yield publish
    finally:
        with suppress(OSError):  # Windows refuses while a command is reading it.
            note.unlink()


class Fetches:
    """Those for these bots, in any process of this machine."""

    def __init__(self, bots: Iterable[Package], containers: ContainerOptions) -> None:
        self._notes: list[Path] = []
        self._containers = containers
        self.add(bots)

    def add(self, bots: Iterable[Package]) -> None:
        for package in bots:
            with suppress(InputError):  # Its build will say so.
                pins = package.pins().split()
                if wanted := pins or read_program(package.files(), self._containers).requirements:
                    self._notes.append(_note(wanted))

    def status(self) -> str:
        """Of one that is under way, or nothing."""
        for note in self._notes:
            with suppress(OSError):
                if time.time() - note.stat().st_mtime < _STALE_SECONDS:
                    return note.read_text(encoding="utf-8")
        return ""


def _note(requirements: Sequence[str]) -> Path:
    return cache_folder() / "fetching" / content_key(*requirements)

"""Warns of what a bot did as a plain process that would fail in a container."""

import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from arena.bots.package import Package
from arena.bots.program import check_for_linux, read_program
from arena.config.settings import ContainerOptions
from arena.entries.check import Check
from arena.errors import InputError, MachineError
from arena.execution.block import Block
from arena.sandbox import wheels
from arena.sandbox.disk import cache_folder
from arena.text import printable
from arena_sdk.loading import CHECK_ORDERS, SLOWED

_ON_LINUX = sys.platform == "linux"
_MOST_OF_A_KIND = 5
_MOST_READ = 2**20
_LONGEST_QUOTE = 200
_ADVICE = {
    "import": "it imports {}, which is on this machine, but not in requirements.txt or the bot's folder. "
    "Add its package to requirements.txt, or put your own file beside bot.py.",
    "module": "it imports {}, which a container does not have. Remove that import.",
    "write": "it writes to {}, but in a container it can write only in /tmp. "
    "Use tempfile.gettempdir(), or do not write.",
    "read": "it reads {}, which is on this machine, but not in a container. "
    "Put it in the bot's folder, and open it by its name.",
    "case": "it opens {} with other capital letters. Those count on Linux, so write the name exactly.",
    "backslash": "the path {} works only on Windows. Write / between its parts.",
    "network": "it contacts {}, but a container has no network. Put what it needs in the bot's folder.",
    "program": "it starts {}, which a container does not have. It has only Python and the bot's own files.",
    "binary": "it loads {}, which is not built for Linux. Use a Linux build, or list it in requirements.txt.",
    "temporary": "it runs {} from its temporary folder, where a container runs nothing. "
    "Put it in the bot's folder.",
}
_UP_TO_THE_BASE = ("import", "module", "read", "program")


class PortabilityWarning(NamedTuple):
    kind: str
    message: str


class Watch(NamedTuple):
    package: Package
    """The bot, with the file that makes the SDK take notes."""
    notes: Path

    def warnings(self, containers: ContainerOptions) -> tuple[PortabilityWarning, ...]:
        return (*_from_files(self.package, containers), *_from_notes(self._lines(), containers.base_image))

    def slowed_the_bot(self) -> bool:
        return SLOWED in self._lines()

    def _lines(self) -> list[str]:
        with self.notes.open(encoding="utf-8", errors="replace") as stream:
            return stream.read(_MOST_READ).split("\n")


def check_with_warnings(
    block: Block, play: Callable[[Block], Check]
) -> tuple[Check, tuple[PortabilityWarning, ...]]:
    """If watching slowed the bot, its times and its verdict come from playing again, unwatched."""
    if block.sandbox != "process":
        return play(block), ()
    bot, *opponents = block.lineup
    with watched(bot) as watch:
        check = play(replace(block, lineup=(watch.package, *opponents)))
        return play(block) if watch.slowed_the_bot() else check, watch.warnings(block.containers)


@contextmanager
def watched(package: Package) -> Iterator[Watch]:
    with tempfile.TemporaryDirectory(prefix="arena-check-", ignore_cleanup_errors=True) as folder:
        notes = Path(folder, "notes")
        notes.touch()
        orders = f"{notes}\n{cache_folder()}".encode()
        yield Watch(Package.of({**package.files(), CHECK_ORDERS: orders}, package.pins()), notes)


def _from_notes(lines: list[str], base_image: str | None) -> Iterator[PortabilityWarning]:
    """A bot that was restarted has noted things twice, and any bot could have written anything."""
    rows = [line.split("\t") for line in lines]
    for kind, advice in _ADVICE.items():
        places = {row[1]: row[2] for row in rows if len(row) == 3 and row[0] == kind}
        for subject, place in list(places.items())[:_MOST_OF_A_KIND]:
            message = f"{place[:_LONGEST_QUOTE]}: {advice.format(subject[:_LONGEST_QUOTE])}"
            if base_image and kind in _UP_TO_THE_BASE:
                message += f" If the base image {base_image} has it, ignore this."
            yield PortabilityWarning(kind, printable(message))


def _from_files(package: Package, containers: ContainerOptions) -> Iterator[PortabilityWarning]:
    files = package.files()
    try:
        program = read_program(files, containers)
    except InputError:  # The check itself has said so.
        return
    try:
        check_for_linux(program, files)
    except InputError as error:
        yield PortabilityWarning("binary", printable(str(error)))
    if program.requirements and not package.pins() and not _ON_LINUX:
        try:
            with suppress(MachineError):  # Without the index there is nothing to say.
                wheels.resolve(program.requirements, wheels.Target(), containers.package_index)
        except InputError as error:
            yield PortabilityWarning("requirements", printable(str(error)))

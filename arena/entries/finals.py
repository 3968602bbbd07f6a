"""The other ladders in a folder, and those of them that took one of this ladder's bots as a qualifier."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from arena.config.ladder import LadderConfig, load_ladder
from arena.errors import ArenaError
from arena.store.entries import Entry, EntryStatus
from arena.store.location import ladders_beside
from arena.store.store import Store


class Namesakes(NamedTuple):
    finals: list[Path]
    """The ladders that took the bot, each after the one that it took it from."""
    others: list[Path]
    """Those that have a bot of this name for another reason."""
    unreadable: list[Path]


def namesakes(ladder: Path, entry: Entry) -> Namesakes:
    found: dict[Path, Entry] = {}
    unreadable = []
    for path in ladders_beside(ladder):
        try:
            with Store.for_reading(path) as store:
                if other := store.entries.called(entry.name) or store.entries.called(entry.shown):
                    found[path] = other
        except ArenaError:
            unreadable.append(path)
    finals: list[Path] = []
    while taken := [path for path in _takers(found, entry, [ladder, *finals]) if path not in finals]:
        finals += taken
    return Namesakes(finals, [path for path in found if path not in finals], unreadable)


def ladder_of(path: Path) -> LadderConfig:
    """A store may have outlived its ladder file."""
    return load_ladder(path) if path.exists() else LadderConfig(path)


def _takers(found: dict[Path, Entry], entry: Entry, sources: list[Path]) -> Iterator[Path]:
    digests = {version.digest for version in entry.versions}
    for path, other in found.items():
        if other.origin:
            taken = (path.parent / other.origin.source).resolve() in map(Path.resolve, sources)
        else:  # A ladder forgets where a qualifier came from once it no longer takes it.
            dropped = other.listed and other.status is EntryStatus.WITHDRAWN
            taken = dropped and any(version.digest in digests for version in other.versions)
        if taken and other.name == entry.name:
            yield path

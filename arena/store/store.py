"""All that one ladder keeps, in `.arena/` beside its file."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Self

from arena.config.location import STORE_FOLDER
from arena.store.database import Database
from arena.store.entries import Entries
from arena.store.games import Games
from arena.store.highlights import Highlights
from arena.store.logs import Logs
from arena.store.matches import Matches
from arena.store.running import Running
from arena.store.seasons import Seasons


def store_path(ladder: Path, part: str = "sqlite") -> Path:
    return ladder.parent / STORE_FOLDER / f"{ladder.name}.{part}"


class Store:
    """A context manager, for one thread at a time. Any number of processes may have a store open."""

    def __init__(self, ladder: Path, database: Database) -> None:
        self._database = database
        self.entries = Entries(database)
        self.seasons = Seasons(database)
        self.matches = Matches(database)
        self.highlights = Highlights(database, self.seasons)
        self.games = Games(database, self.matches, self.highlights)
        self.logs = Logs(store_path(ladder, "logs"))
        self.running = Running(ladder, store_path(ladder, "lock"), store_path(ladder, "progress"))

    @classmethod
    def for_reading(cls, ladder: Path, *, thorough: bool = False) -> Self:
        """Creates and changes nothing. A ladder that has no store yet reads as an empty one.

        `thorough` checks every page first, also of a large store.
        """
        return cls(ladder, Database.for_reading(store_path(ladder), thorough=thorough))

    @classmethod
    def for_writing(cls, ladder: Path) -> Self:
        """Creates the store if need be, and checks all of it before anything is added."""
        return cls(ladder, Database.for_writing(store_path(ladder)))

    def transaction(self) -> AbstractContextManager[None]:
        """Makes several changes all or nothing, with one write to the disk. Other writers wait for it."""
        return self._database.transaction()

    def snapshot(self) -> AbstractContextManager[None]:
        """Makes several reads see one state of the store, whatever a run adds meanwhile."""
        return self._database.transaction(write=False)

    def decoding(self, what: str) -> AbstractContextManager[None]:
        """Reports a failure to read a game's events as damage to the store."""
        return self._database.decoding(what)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()

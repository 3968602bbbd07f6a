"""All that one ladder keeps, in `.arena/` beside its file."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Self

from arena.errors import InputError
from arena.store.database import Database
from arena.store.entries import Entries
from arena.store.erasing import Eraser
from arena.store.games import Games
from arena.store.highlights import Highlights
from arena.store.location import check_nothing_left_behind
from arena.store.location import store_path as store_path
from arena.store.logs import Logs
from arena.store.matches import Matches
from arena.store.running import Running
from arena.store.seasons import Seasons
from arena.store.soundness import Soundness


class Store:
    """A context manager, for one thread at a time. Any number of processes may have a store open."""

    def __init__(self, ladder: Path, database: Database) -> None:
        self._database = database
        self.entries = Entries(database)
        self.seasons = Seasons(database)
        self.matches = Matches(database)
        self.highlights = Highlights(database, self.seasons)
        self.games = Games(database, self.matches, self.highlights)
        self.soundness = Soundness(database, self.entries, self.seasons, self.matches)
        self.eraser = Eraser(database, self.matches)
        self.logs = Logs(store_path(ladder, "logs"))
        self.running = _running(ladder)

    @classmethod
    def for_reading(cls, ladder: Path, *, thorough: bool = False) -> Self:
        """Creates nothing, and changes no result. A ladder that has no store yet reads as an empty one.

        `thorough` checks every page first, also of a large store.
        """
        store = cls._unchecked(ladder, thorough=thorough)
        with store._database.closed_on_failure():
            store.soundness.require(thorough=store._database.checked_whole)
        return store

    @classmethod
    def for_hosting(cls, ladder: Path) -> Self:
        """A reader for each request to a host. It checks nothing, since the host's runner has."""
        return cls(ladder, Database.for_reading(store_path(ladder), quick=True))

    @classmethod
    def for_verifying(cls, ladder: Path) -> Self:
        """A reader that opens even if its tables are unsound, so that `soundness` can list the flaws."""
        return cls._unchecked(ladder, thorough=True)

    @classmethod
    def for_writing(cls, ladder: Path) -> Self:
        """Creates or upgrades the store if need be, and checks all of it before anything is added."""

        def refuse_during_older_run() -> None:
            if _running(ladder).under_way():  # it would go on writing in the older format
                raise InputError(
                    f"{ladder} is being run by an older version of arena, so its store cannot be upgraded "
                    "yet. Stop that `arena run`, and start it again with this version."
                )

        with cls.for_reading(ladder, thorough=True):
            pass
        return cls(ladder, Database.for_writing(store_path(ladder), refuse_during_older_run))

    @classmethod
    def _unchecked(cls, ladder: Path, *, thorough: bool) -> Self:
        check_nothing_left_behind(ladder)
        return cls(ladder, Database.for_reading(store_path(ladder), thorough=thorough))

    def transaction(self) -> AbstractContextManager[None]:
        """Makes several changes all or nothing, with one write to the disk. Other writers wait for it."""
        return self._database.transaction()

    def snapshot(self) -> AbstractContextManager[None]:
        """Makes several reads see one state of the store, whatever a run adds meanwhile."""
        return self._database.transaction(write=False)

    def revision(self) -> int:
        return int(self._database.value("SELECT revision FROM ladder"))

    def revise(self) -> None:
        """Call it in the transaction of a change that a run cannot follow, such as voiding a match.

        From that commit on, a run writes nothing, not even a log, until it has read the store again.
        """
        self._database.write("UPDATE ladder SET revision = revision + 1")

    def copy_to(self, path: Path) -> None:
        self._database.copy_to(path)

    def decoding(self, what: str) -> AbstractContextManager[None]:
        """Reports a failure to read a game's events as damage to the store."""
        return self._database.decoding(what)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()


def _running(ladder: Path) -> Running:
    return Running(ladder, store_path(ladder, "lock"), store_path(ladder, "progress"))

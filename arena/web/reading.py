"""The server's one way to a ladder's results."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arena.config.ladder import load_ladder
from arena.errors import ArenaError, InputError
from arena.report.standings.ladder import ladder_standings
from arena.report.standings.standings import Standings
from arena.store.store import Store
from arena.web.links import ServerLinks
from arena.web.pages import Pages
from arena.web.public import public_standings

FRESH_FOR = 1.0
"""The seconds for which one fit of the ratings serves every browser, so that a class does not slow a run."""


class Reader:
    def __init__(self, ladder: Path) -> None:
        self._ladder = ladder
        self._lock = threading.Lock()
        self._kept: Standings | None = None
        self._expires = 0.0
        self._state = (False, 0)
        """Whether a run was under way, and the store's revision. Standings do not outlast either."""

    @contextmanager
    def pages(self, *, private: bool) -> Iterator[Pages]:
        """The store is opened anew each time, since it may have been made or replaced meanwhile."""
        with Store.for_reading(self._ladder) as store, store.snapshot():
            progress = store.running.progress()
            standings = self._standings(store, running=progress is not None)
            yield Pages(
                store, standings if private else public_standings(standings), ServerLinks(), private, progress
            )

    def _standings(self, store: Store, running: bool) -> Standings:
        state = (running, store.revision())
        with self._lock:
            if self._kept is None or time.monotonic() >= self._expires or state != self._state:
                try:
                    self._kept = ladder_standings(load_ladder(self._ladder), store)
                except InputError as error:  # the organiser's mistake, and not the visitor's
                    raise ArenaError(str(error)) from error
                self._expires, self._state = time.monotonic() + FRESH_FOR, state
            return self._kept

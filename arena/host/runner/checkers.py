"""The threads that take tasks from the queue."""

import threading
import time
from contextlib import ExitStack
from typing import Self

from arena.config.ladder import LadderConfig
from arena.errors import ArenaError
from arena.host.database import HostDatabase
from arena.host.queue import Queue
from arena.host.runner.checker import Checker
from arena.host.runner.failures import RETRY_SECONDS
from arena.host.tasks import Task
from arena.store.store import Store
from arena.text import Notify

_FEWEST, _MOST = 2, 8
"""With two, no one entrant's slow check holds up the others."""
_POLL_SECONDS = 0.1
_WARM_SECONDS = 30.0
_STOP_SECONDS = 5.0


class Checkers:
    """A context manager. Set `ladder` to have later tasks follow an edit."""

    def __init__(self, ladder: LadderConfig, cores: int, notify: Notify) -> None:
        self.ladder = ladder
        self._cores = cores
        self._notify = notify
        self._stop = threading.Event()
        self._lock = threading.Lock()
        self._stores = ExitStack()
        self._threads: list[threading.Thread] = []
        self._busy: set[Task] = set()

    @property
    def cores_in_use(self) -> int:
        """Practice alone never takes the league's last core."""
        return sum(task.is_ranked or self._cores > 1 for task in list(self._busy))

    def __enter__(self) -> Self:
        store = self._stores.enter_context(Store.for_writing(self.ladder.path))
        for ranked in [True] * min(max(self._cores, _FEWEST), _MOST) + [False]:
            # A daemon, since pip may take minutes. A worker ends its sandboxes however this process ends.
            self._threads.append(threading.Thread(target=self._work, args=(store, ranked), daemon=True))
            self._threads[-1].start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        until = time.monotonic() + _STOP_SECONDS
        for thread in self._threads:
            thread.join(max(0.0, until - time.monotonic()))
        with self._lock:
            self._stores.close()

    def _work(self, store: Store, ranked: bool) -> None:
        with HostDatabase(self.ladder.path) as database:
            queue, checker = Queue(database), Checker(database, store, self._lock, self._stop, self._notify)
            task, last_used = None, 0.0
            while not self._stop.is_set():
                try:
                    if task := task or queue.take(ranked=ranked):
                        self._handle(task, checker)
                        task, last_used = None, time.monotonic()
                    elif not self._stop.wait(_POLL_SECONDS) and time.monotonic() > last_used + _WARM_SECONDS:
                        checker.rest()
                except (ArenaError, OSError) as error:  # The task is kept, for when there is room again.
                    self._notify(f"Checks wait, since no verdict can be stored: {error}")
                    self._stop.wait(RETRY_SECONDS)
            checker.rest()

    def _handle(self, task: Task, checker: Checker) -> None:
        self._busy.add(task)
        try:
            checker.handle(task, self.ladder)
        finally:
            self._busy.remove(task)

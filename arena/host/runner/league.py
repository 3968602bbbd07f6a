"""Plays a hosted ladder's ranked games, and waits whenever there are none."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager

from arena.api.progress import Reporter
from arena.api.running import report_progress
from arena.config.ladder import LadderConfig
from arena.errors import ArenaError, InputError
from arena.execution.dispatcher import Dispatcher
from arena.execution.pool.interface import Pool
from arena.host.accounts import Accounts
from arena.host.database import HostDatabase
from arena.host.draws import awaits_draw
from arena.host.runner.failures import RETRY_SECONDS
from arena.host.tasks import Tasks
from arena.ladder.entrants import entrants_of
from arena.ladder.run import LadderRun
from arena.sandbox.choice import SandboxChoice
from arena.store.database import DamagedStore
from arena.store.running import RunProgress
from arena.store.store import Store

GRACE_SECONDS = 5.0
"""An upload that came in just before the deadline takes a moment to reach the queue."""
_IDLE_SECONDS = 0.2


class League:
    def __init__(
        self,
        ladder: LadderConfig,
        store: Store,
        database: HostDatabase,
        open_pool: Callable[[], AbstractContextManager[Pool]],
        reserved: Callable[[], int],
        reporter: Reporter,
    ) -> None:
        """`reserved` says how many of the pool's workers must leave their cores to the checks."""
        self.ladder = ladder
        self._store = store
        self._database = database
        self._open_pool = open_pool
        self._reserved = reserved
        self._reporter = reporter
        self._last_problem = ""

    def play(self) -> Generator[None, None, None]:
        """It never ends, and yields a few times a second. Close it to drop the games in play."""
        while True:
            while self._awaits_entries():
                yield from self._wait("Play begins when the last entry has been checked")
            before, retry_at = self._state(), float("inf")
            try:
                yield from self._run()
            except DamagedStore:
                raise
            except InputError as error:  # such as too few bots
                self._report(str(error))
            except (ArenaError, OSError) as error:
                self._report(f"Ranked games wait, and are tried again: {error}")
                retry_at = time.monotonic() + RETRY_SECONDS
            yield None
            while self._state() == before and time.monotonic() < retry_at:
                yield from self._wait("Waiting for submissions")

    def _run(self) -> Iterator[None]:
        notify = self._reporter.notify
        with self._open_pool() as pool:
            dispatcher = Dispatcher(pool, notify)
            choice = SandboxChoice("docker", notify, remote=True)  # If Docker is down, the workers say so.
            for update in LadderRun(self.ladder, self._store, dispatcher, choice, notify, hosted=True).play():
                report_progress(update, self._store, self._reporter)
                dispatcher.reserved = self._reserved()
                yield None

    def _awaits_entries(self) -> bool:
        """A draw leaves out whoever comes later, so it is not made while anybody still can."""
        if not awaits_draw(self.ladder, self._store):
            return False
        if not (self._store.entries.closed or self._deadlines_have_passed()):
            return True
        with self._database.transaction():  # It waits for a receipt that is being written.
            return any(task.is_ranked for task in Tasks(self._database).open())

    def _deadlines_have_passed(self) -> bool:
        if not (usual := self.ladder.hosting.deadline):
            return False
        extended = (each.until for each in Accounts(self._database).all() if each.until and not each.revoked)
        return max([usual, *extended]).timestamp() + GRACE_SECONDS < time.time()

    def _state(self) -> object:
        """All that can give a finished ladder more to play."""
        with self._store.snapshot():
            entrants = entrants_of(self.ladder, self._store.entries.all())
            return entrants, self._store.entries.closed, self._store.revision()

    def _wait(self, remark: str) -> Iterator[None]:
        self._reporter.status(remark)
        self._store.running.publish(RunProgress(remark=remark))
        time.sleep(_IDLE_SECONDS)
        yield None

    def _report(self, problem: str) -> None:
        if problem != self._last_problem:
            self._last_problem = problem
            self._reporter.notify(problem)

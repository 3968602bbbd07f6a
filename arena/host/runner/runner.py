"""Holds a hosted ladder together: the checks, the league, and edits to the file."""

from collections.abc import Generator
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self

from arena.api.progress import Reporter
from arena.config.ladder import LadderConfig
from arena.entries.admission import Admission
from arena.errors import ArenaError, MachineError
from arena.execution.pool import open_pool
from arena.execution.pool.fitted import cores_for_containers
from arena.execution.pool.local import usable_cores
from arena.host.accounts import Accounts
from arena.host.database import HostDatabase
from arena.host.runner.checkers import Checkers
from arena.host.runner.ladder_file import LadderFile, check_names, check_stored_bots, load_hostable
from arena.host.runner.league import League
from arena.host.tasks import Tasks
from arena.sandbox.choice import choose_sandbox
from arena.store.store import Store
from arena.text import Notify


def require_docker(notify: Notify) -> None:
    try:
        choose_sandbox("docker", {}, notify)
    except MachineError as error:
        raise MachineError(
            f"{error.__cause__} A host runs every bot in a container. Start Docker."
        ) from error


class Runner:
    """A context manager, which holds the ladder's lock. `ladder` is the last version that could be used."""

    def __init__(self, path: Path, workers: int | None, cluster: str | None, reporter: Reporter) -> None:
        self._file = LadderFile(path)
        self.ladder = load_hostable(path)
        self._open_pool = partial(open_pool, workers, cluster, reporter.notify)
        cores = workers or cores_for_containers(usable_cores())
        self._checkers = Checkers(self.ladder, cores, reporter.notify)
        self._shares_cores = cluster is None
        self._reporter = reporter

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self._store = stack.enter_context(Store.for_writing(self.ladder.path))
            stack.enter_context(self._store.running.lock())
            check_stored_bots(self._store)
            self._database = stack.enter_context(HostDatabase(self.ladder.path))
            self._take_up(self.ladder)
            Tasks(self._database).restart_all()
            Tasks(self._database).sweep(parts=True)
            stack.enter_context(self._checkers)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def run(self) -> Generator[LadderConfig, None, None]:
        """It never ends, and yields the ladder a few times a second."""
        while True:
            league = League(
                self.ladder, self._store, self._database, self._open_pool, self._reserved, self._reporter
            )
            with closing(league.play()) as steps:
                while _as_played(self.ladder) == _as_played(league.ladder):
                    league.ladder = self.ladder
                    yield self.ladder
                    next(steps)
                    self._follow_file()

    def _reserved(self) -> int:
        return self._checkers.cores_in_use if self._shares_cores else 0

    def _follow_file(self) -> None:
        try:
            if edited := self._file.edited():
                self._take_up(edited)
                self._reporter.notify(f"The edit to {edited.path} is in force.")
        except (ArenaError, OSError) as error:
            self._reporter.notify(
                f"The edit to {self.ladder.path} is ignored, and the host goes on as before: {error}"
            )

    def _take_up(self, ladder: LadderConfig) -> None:
        check_names(ladder, self._store, Accounts(self._database).all())
        Admission(ladder, self._store).take_listed(self._reporter.notify)
        self.ladder = self._checkers.ladder = ladder
        until, deadline = ladder.stages[0].until, ladder.hosting.deadline
        if until and deadline and until <= deadline:
            self._reporter.notify(
                "`until` is not after `deadline`, so the last submissions will get no games. Set it later."
            )


def _as_played(ladder: LadderConfig) -> LadderConfig:
    """Without what can change while games are in play."""
    return replace(ladder, name="", hosting=LadderConfig(ladder.path).hosting)

"""Reads, checks and stores what is submitted. One entrant's refusal holds up nobody else."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple, NoReturn

from arena.bots.package import Package
from arena.bots.sources import NotABot, load_package
from arena.config.ladder import Ladder
from arena.errors import InputError
from arena.ladder.applications import Application
from arena.ladder.checking import Check, run_checks, trial_block
from arena.ladder.pool import Pool
from arena.ladder.submission import check_free, check_open, pinned
from arena.ladder.venue import Venue
from arena.store.entries import Status
from arena.store.store import Store

PoolOpener = Callable[[int], AbstractContextManager[Pool]]
"""It is told how many checks there are."""


class Receipt(NamedTuple):
    name: str
    version: int
    """The one that plays now, or 0."""
    new: bool = False
    returned: bool = False
    """Whether it had been withdrawn or benched."""
    refusal: str = ""
    """Anyone may see its first line."""
    readable: bool = True
    """Whether its files are a bot at all."""


@dataclass
class _Case:
    application: Application
    package: Package | None = None
    refusal: str = ""
    to_check: bool = False


class Admission:
    """With no `venue`, nothing is played. A name that is not free stops all before anything is stored."""

    def __init__(self, ladder: Ladder, store: Store, venue: Venue | None, open_pool: PoolOpener) -> None:
        self._ladder = ladder
        self._store = store
        self._venue = venue
        self._open_pool = open_pool
        self.decided = 0

    def admit(self, applications: Sequence[Application]) -> Iterator[Receipt | None]:
        """Each comes once it is stored, in the order given, which is the seeding. None is a sign of life."""
        check_open(self._ladder, self._store)
        check_free([each.name for each in applications], self._ladder, self._store)
        cases: deque[_Case] = deque()
        for application in applications:
            cases.append(self._read(application))
            yield None
        if len(cases) == 1 and cases[0].package is None and applications[0].columns is None:
            self._reject_lone(cases[0])
        for check in self._checks(list(cases)):
            if check:
                refusal = "\n".join(problem.headline + problem.explanation for problem in check.problems())
                for case in cases:
                    if case.to_check and case.package == check.block.lineup[0]:
                        case.refusal, case.to_check = refusal, False
            self.decided = len(applications) - sum(case.to_check for case in cases)
            while cases and not cases[0].to_check:
                yield self._record(cases.popleft())
            yield None

    def _read(self, application: Application) -> _Case:
        source = application.source
        if source is None:
            return _Case(application, refusal=application.missing)
        try:
            package = source if isinstance(source, Package) else load_package(source, self._ladder.containers)
            package = pinned(application.name, package, self._ladder, self._store)
        except InputError as error:
            return _Case(application, refusal=error.reason if isinstance(error, NotABot) else str(error))
        entry = self._store.entries.find(application.name)
        playing = entry and entry.status is Status.ACTIVE and entry.versions[-1].digest == package.digest
        return _Case(application, package, to_check=self._venue is not None and not playing)

    def _reject_lone(self, case: _Case) -> NoReturn:
        """A single path that is no bot is likely a slip, and must not make an entrant."""
        if self._store.entries.find(case.application.name):
            self._record(case)
        raise InputError(f"{case.application.given}: {case.refusal}")

    def _checks(self, cases: Sequence[_Case]) -> Iterator[Check | None]:
        """Equal files are checked once. With nothing to check, no sandbox is needed."""
        bots = {case.application.name: case.package for case in cases if case.to_check and case.package}
        if not (bots and self._venue):
            yield None
            return
        ladder, kind = self._ladder, self._venue.admit(bots)
        blocks = [
            trial_block(bot, ladder.settings, kind, ladder.containers) for bot in dict.fromkeys(bots.values())
        ]
        with self._open_pool(len(blocks)) as pool:
            yield from run_checks(blocks, pool)

    def _record(self, case: _Case) -> Receipt:
        entries, name = self._store.entries, case.application.name
        with self._store.transaction():
            check_open(self._ladder, self._store)  # again, since the checks can take minutes
            before = entries.find(name)
            if case.package and not case.refusal:
                returned = before is not None and before.status in (Status.WITHDRAWN, Status.BENCHED)
                receipt = Receipt(name, *entries.submit(name, case.package), returned)
            else:
                entries.refuse(name, case.refusal, case.package.digest if case.package else None)
                playing = before.latest if before and before.status is Status.ACTIVE else 0
                receipt = Receipt(name, playing, refusal=case.refusal, readable=case.package is not None)
            if case.application.team is not None:
                entries.set_team(name, case.application.team or None)
            if case.application.columns is not None:
                entries.set_columns(name, dict(case.application.columns))
        return receipt

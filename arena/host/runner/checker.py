"""Brings one task after another to its verdict.

The store is written first and the verdict second. After a kill in between, the task is taken again, finds
its result in the store, and adds nothing.
"""

import hashlib
import threading
import time
import traceback
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace

from arena.bots.package import Package
from arena.config.ladder import LadderConfig
from arena.entries.admission import Admission
from arena.entries.check import Check, check_block, run_checks
from arena.entries.names import check_free
from arena.entries.submission import Submission
from arena.errors import ArenaError, InputError
from arena.execution.block import Block
from arena.execution.dispatcher import Dispatcher
from arena.execution.pool import open_pool
from arena.execution.pool.interface import Pool
from arena.host.accounts import Account, Accounts
from arena.host.database import HostDatabase
from arena.host.quotas import DAY
from arena.host.runner.practice import opponents_for, practise
from arena.host.runner.unpacking import unpack
from arena.host.tasks import Task, TaskKind, Tasks, TaskState, Verdict
from arena.sandbox.launchers import Launchers
from arena.store.entries import Entry, EntryStatus, headline
from arena.store.store import Store
from arena.text import Notify

RETRY_SECONDS = 30.0
_DYING_SECONDS = 1.0
"""A signal that stops the host also ends the programs that it has started, which is no failure."""

_HELD_UP = "The host's machine has failed, and not your bot. Your receipt stands, and it is tried again."
_GIVEN_UP = "The host's machine has failed, and not your bot. This cost no quota. Send it again later."
_REPLACED = "The host's machine held this up, and a later one has been accepted since. This cost no quota."
_WITHDRAWN = "The organiser has withdrawn your bot from this ladder."


class Stopping(Exception):
    """The task stays open, for the next host."""


class Checker:
    """For one thread. Checkers share a `store`, which they use only while they hold `lock`."""

    def __init__(
        self,
        database: HostDatabase,
        store: Store,
        lock: AbstractContextManager[object],
        stop: threading.Event,
        notify: Notify,
    ) -> None:
        self._accounts, self._tasks = Accounts(database), Tasks(database)
        self._store, self._lock = store, lock
        self._stop = stop
        self._notify = notify
        self._pools = ExitStack()
        self._pool: Pool | None = None

    def handle(self, task: Task, ladder: LadderConfig) -> None:
        if not (account := self._accounts.numbered(task.account)):
            return
        try:
            verdict = self._verdict(task, account, ladder)
        except Stopping:
            return
        except Exception as error:  # Even a bug of ours must not leave a task open for good.
            self.rest()
            if not self._stop.wait(_DYING_SECONDS):
                self._on_failure(task, account, ladder, error)
            return
        self._tasks.finish(task, verdict)
        if task.is_ranked:
            news = f"refused: {headline(verdict.reason)}" if verdict.reason else f"version {verdict.version}"
            self._notify(f"{self._title(task, account)}: {news}")

    def rest(self) -> None:
        """End the worker and its sandboxes. The next task starts another."""
        self._pool = None
        self._pools.close()

    def _verdict(self, task: Task, account: Account, ladder: LadderConfig) -> Verdict:
        if earlier := self._already_decided(task, account):
            return earlier
        try:
            package = self._package(task, account, ladder)
        except InputError as error:
            verdict = Verdict(str(error))
            return self._record(task, account, ladder, None, verdict) if task.is_ranked else verdict
        with self._lock:
            entry = self._store.entries.find(account.name)
            opponents = [] if task.is_ranked else opponents_for(package, entry, self._store)
        if opponents:
            verdict = practise(package, opponents, ladder, self._play)
        elif _needs_no_check(task, package, entry):
            verdict = Verdict()
        else:
            check = self._play(check_block(package, ladder.settings, "docker", ladder.containers))
            verdict = Verdict("\n".join(map(str, check.problems())), log=check.result.output[0])
        self._charge(task, package, ladder)
        return self._record(task, account, ladder, package, verdict) if task.is_ranked else verdict

    def _already_decided(self, task: Task, account: Account) -> Verdict | None:
        if not task.is_ranked:
            return None
        with self._lock:
            refusals = self._store.entries.refusals(account.name)
        if refusal := next((each for each in refusals if each.submitted == task.received), None):
            return Verdict(refusal.reason)
        own = self._tasks.of(account.id)
        later = own[[each.id for each in own].index(task.id) + 1 :]
        if any(each.is_ranked and each.state is TaskState.ACCEPTED for each in later):
            return Verdict(_REPLACED, machine_fault=True)
        return None

    def _package(self, task: Task, account: Account, ladder: LadderConfig) -> Package:
        """With its requirements pinned. Files that the entrant has had before are that version again."""
        package = unpack(self._tasks.file_of(task), ladder.containers) if task.filename else None
        with self._lock:
            entry = self._store.entries.find(account.name)
            version = entry.version_with(package.digest) if entry and package else task.version
            if version or not package:
                return self._store.entries.package(account.name, version)
        with Launchers() as launchers:
            return launchers.freeze(package, ladder.containers, ladder.hosting.max_requirements)

    def _play(self, block: Block) -> Check:
        self._pool = self._pool or self._pools.enter_context(open_pool(1, None, self._notify))
        checks = run_checks([block], Dispatcher(self._pool, self._notify))
        while not (check := next(checks)):
            if self._stop.is_set():
                raise Stopping
        return check

    def _charge(self, task: Task, package: Package, ladder: LadderConfig) -> None:
        """The files are in the store and in an image, and the requirements in the cache and in an image."""
        if task.filename:
            files = len(package.archive) + sum(map(len, package.files().values()))
            with Launchers() as launchers:
                requirements = 2 * launchers.requirements_size(package, ladder.containers)
            pins = hashlib.sha256(package.pins().encode()).hexdigest()
            self._tasks.charge(task, package.digest, files, pins, requirements)

    def _record(
        self, task: Task, account: Account, ladder: LadderConfig, package: Package | None, verdict: Verdict
    ) -> Verdict:
        with self._lock, self._store.transaction():
            # `erase` removes the account first, and then waits for this transaction.
            if not (current := self._accounts.numbered(account.id)):
                raise Stopping
            check_free([current.name], ladder, self._store)
            # In bulk, so that an upload does not undo `arena withdraw`.
            submission = Submission(
                current.name, package=package, refusal=verdict.reason, in_bulk=True, received=task.received
            )
            if not self._store.entries.find(current.name):
                submission = replace(submission, team=current.team, columns=current.columns)
            receipt = Admission(ladder, self._store).record(submission)
            if current.student:
                self._store.entries.set_student(current.name, current.student)
        if receipt.left_out:
            return replace(verdict, reason=_WITHDRAWN)
        return verdict if verdict.reason else replace(verdict, version=receipt.version)

    def _on_failure(self, task: Task, account: Account, ladder: LadderConfig, error: Exception) -> None:
        """Close to the deadline, a refusal could not be made good. The cause may name private paths."""
        if not self._accounts.numbered(account.id):
            return
        deadline = account.deadline(ladder.hosting.deadline)
        with self._lock:
            closed = self._store.entries.closed
        if held := task.is_ranked and (closed or bool(deadline and deadline.timestamp() < time.time() + DAY)):
            self._tasks.postpone(task, _HELD_UP, RETRY_SECONDS)
        else:
            self._tasks.finish(task, Verdict(_GIVEN_UP, machine_fault=True))
        if not task.machine_fault:
            known = isinstance(error, ArenaError | OSError)
            cause = str(error) if known else "".join(traceback.format_exception(error))
            fate = "It waits, and is tried again" if held else "It is refused, and costs no quota"
            self._notify(f"{self._title(task, account)} could not be checked. {fate}: {cause}")

    def _title(self, task: Task, account: Account) -> str:
        with self._lock:
            entry = self._store.entries.find(account.name)
        return f"{task.kind.capitalize()} {task.id} of {entry.shown if entry else account.name}"


def _needs_no_check(task: Task, package: Package, entry: Entry | None) -> bool:
    """A stored version has passed one, unless the bot has been benched since."""
    if entry is None or entry.status is not EntryStatus.ACTIVE:
        return False
    return task.kind is TaskKind.ACTIVATION or entry.version_with(package.digest) == entry.playing

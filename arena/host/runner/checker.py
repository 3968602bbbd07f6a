"""Brings one task after another to its verdict.

The store is written first and the verdict second. After a kill in between, the task is taken again, finds
its result in the store, and adds nothing.
"""

import hashlib
import threading
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import replace

from arena.bots.examples import example_bots
from arena.bots.package import Package
from arena.bots.program import read_program
from arena.bots.sources import load_package
from arena.config.ladder import LadderConfig
from arena.entries.admission import Admission
from arena.entries.check import OPPONENT, Check, check_block, run_checks
from arena.entries.names import check_free
from arena.entries.submission import Submission
from arena.errors import ArenaError, InputError, MachineError
from arena.execution.block import Block
from arena.execution.dispatcher import Dispatcher
from arena.execution.pool import open_pool
from arena.execution.pool.interface import Pool
from arena.host.accounts import Account, Accounts
from arena.host.database import HostDatabase
from arena.host.runner.failures import Failures
from arena.host.runner.practice import opponents_for, practise
from arena.host.runner.unpacking import unpack
from arena.host.tasks import Task, TaskKind, Tasks, TaskState, Verdict
from arena.sandbox.cleaning import remove_bot_images
from arena.sandbox.launchers import Launchers
from arena.store.entries import Entry, EntryStatus, headline
from arena.store.store import Store
from arena.text import Notify

_DYING_SECONDS = 1.0
"""A signal that stops the host also ends the programs that it has started, which is no failure."""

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
        self._failures = Failures(self._tasks, self._example_passes)
        self._pools = ExitStack()
        self._pool: Pool | None = None
        self._built: str | None = None
        """The digest of the upload in hand."""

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
                with suppress(Stopping):
                    self._on_failure(task, ladder, error)
            return
        finally:
            self._clear_up_if_erased(account)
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
        self._built = package.digest
        self._charge(task, package, 0)  # so that `erase` knows of the image, even after a kill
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
        with Launchers() as launchers:
            self._charge(task, package, launchers.requirements_size(package, ladder.containers))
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
                stored = self._store.entries.package(account.name, version)
                read_program(stored.files(), ladder.containers)  # It may have come in with a Dockerfile.
                return stored
        with Launchers() as launchers:
            return launchers.freeze(package, ladder.containers, ladder.hosting.max_requirements)

    def _play(self, block: Block) -> Check:
        self._pool = self._pool or self._pools.enter_context(open_pool(1, None, self._notify))
        checks = run_checks([block], Dispatcher(self._pool, self._notify))
        while not (check := next(checks)):
            if self._stop.is_set():
                raise Stopping
        return check

    def _charge(self, task: Task, package: Package, requirements: int) -> None:
        """The files are in the store and in an image, and the requirements in the cache and in an image."""
        if task.filename:
            files = len(package.archive) + sum(map(len, package.files().values()))
            pins = hashlib.sha256(package.pins().encode()).hexdigest()
            self._tasks.charge(task, package.digest, files, pins, 2 * requirements)

    def _clear_up_if_erased(self, account: Account) -> None:
        """`erase` cannot remove an image that is still being built, or that a check is using."""
        digest, self._built = self._built, None
        if digest is None or self._accounts.numbered(account.id):
            return
        self.rest()
        with self._lock:
            others = [entry for entry in self._store.entries.all() if entry.name != account.name]
        if not any(entry.version_with(digest) for entry in others):
            try:
                remove_bot_images([digest])
            except MachineError as error:
                self._notify(f"An erased entrant's image is left, until `arena clean`: {error}")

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

    def _on_failure(self, task: Task, ladder: LadderConfig, error: Exception) -> None:
        with self._lock:
            closed = self._store.entries.closed
        account = self._accounts.numbered(task.account)
        if account and (news := self._failures.settle(task, account, ladder, closed, error)):
            self._notify(f"{self._title(task, account)} could not be checked. {news}")

    def _example_passes(self, ladder: LadderConfig) -> bool:
        example = load_package(example_bots()[OPPONENT])
        try:
            return not self._play(
                check_block(example, ladder.settings, "docker", ladder.containers)
            ).problems()
        except (ArenaError, OSError):
            self.rest()
            return False

    def _title(self, task: Task, account: Account) -> str:
        with self._lock:
            entry = self._store.entries.find(account.name)
        return f"{task.kind.capitalize()} {task.id} of {entry.shown if entry else account.name}"


def _needs_no_check(task: Task, package: Package, entry: Entry | None) -> bool:
    """A stored version has passed one, unless the bot has been benched since."""
    if entry is None or entry.status is not EntryStatus.ACTIVE:
        return False
    return task.kind is TaskKind.ACTIVATION or entry.version_with(package.digest) == entry.playing

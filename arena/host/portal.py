"""All that the network process does for an entrant: it spools bytes, queues tasks and reads results.

It never unpacks an upload, talks to Docker or writes the store.
"""

import math
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TypeVar, cast

from arena.config.ladder import LadderConfig
from arena.errors import InputError
from arena.host import views
from arena.host.accounts import Account, Accounts
from arena.host.database import HostDatabase, host_folder
from arena.host.draws import is_drawn
from arena.host.queue import Queue
from arena.host.quotas import Allowance, Closed
from arena.host.spool import Upload, check_filename
from arena.host.tasks import LOG_KEPT, Task, TaskKind, Tasks, new_id
from arena.record.identity import Version
from arena.record.replay import Replay
from arena.report.figures import Json
from arena.store.entries import Entry, EntryStatus
from arena.store.store import Store
from arena.text import plural

Opened = TypeVar("Opened")

LATEST_LOGS = 20
"""How many versions, and how many checks, have the end of their log in the list of logs."""
_LISTS = {
    "submissions": TaskKind.SUBMISSION,
    "activations": TaskKind.ACTIVATION,
    "practice": TaskKind.PRACTICE,
}


class NotFound(InputError):
    """Another entrant's task gets the same answer as one that does not exist."""


class Portal:
    """Any thread may call it, and each call blocks. Set `ladder` when the runner has taken up an edit."""

    def __init__(self, ladder: LadderConfig, *, keep_open: bool = False) -> None:
        """With `keep_open`, each thread keeps its connections. To open them costs more than most calls."""
        self.ladder = ladder
        self._kept = threading.local() if keep_open else None
        self._last_places: tuple[str, dict[str, int]] = ("", {})

    def log_in(self, token: str) -> str | None:
        """The secret for a cookie, or None for a wrong token, which takes no lock."""
        with self._database() as database:
            accounts = Accounts(database)
            return accounts.open_session(token) if accounts.with_token(token) else None

    def log_out(self, session: str) -> None:
        with self._database() as database:
            Accounts(database).close_session(session)

    def begin_upload(
        self, account: Account, kind: TaskKind, filename: str, announced: int = 0, began: float | None = None
    ) -> Upload:
        """Refuses what it can before the first byte. `announced` is the size that the sender states."""
        with self._database() as database:
            self._allowance(database, account, began or time.time()).check(kind, announced)
        return Upload(
            host_folder(self.ladder.path) / "uploads", check_filename(filename), self.ladder.hosting
        )

    def finish_upload(self, account: Account, kind: TaskKind, upload: Upload, received: float) -> Json:
        """The receipt, which is on the disk. `received` is when the last byte came."""
        if not upload.size:
            raise InputError("the upload is empty. Save the file, and send it as the request's body.")
        upload.sync()
        task = Task(upload.id, account.id, kind, received, upload.filename, upload.sha256, disk=upload.size)
        return self._add(task, upload)

    def use_version(
        self, account: Account, kind: TaskKind, version: int | None, received: float | None = None
    ) -> Json:
        """The receipt for activating a version, or for practice with one. None means the ranked one."""
        number = self.version(account, version)
        return self._add(Task(new_id(), account.id, kind, received or time.time(), version=number))

    def version(self, account: Account, number: int | None) -> int:
        """The number, if the entrant has that version. None means the ranked one."""
        entry = self._entry(account)
        return _known_version(entry, entry.playing if entry and number is None else number)

    def status(self, account: Account) -> Json:
        with self._database() as database:
            allowance, places = self._allowance(database, account, time.time()), self._places(database)
        entry = self._entry(account)  # after the tasks, so that it has the version of each that is accepted
        lists = {
            key: [views.task_json(task, places.get(task.id)) for task in allowance.tasks if task.kind is kind]
            for key, kind in _LISTS.items()
        }
        names = {"name": entry.shown if entry else account.name, "ladder": self.ladder.name}
        return names | lists | views.entry_json(entry) | views.allowance_json(allowance)

    def task(self, account: Account, task_id: str) -> Json:
        """With its log, and the results of a practice."""
        with self._database() as database:
            task = _own(database, account, task_id)
            place = self._places(database).get(task.id) if task.is_open else None
            return views.task_json(task, place) | views.details_json(task, Tasks(database))

    def practice_replay(self, account: Account, task_id: str, game: str) -> Replay:
        with self._database() as database:
            if replay := Tasks(database).replay(_own(database, account, task_id), game):
                return replay
        raise NotFound("this practice has no such replay, or no longer keeps it.")

    def logs(self, account: Account, version: int | None = None) -> Json:
        """The ends of the latest logs, oldest first, or else all of one version's."""
        with self._store() as store:
            entry = store.entries.find(account.name)
            latest = range(1, entry.latest + 1 if entry else 1)[-LATEST_LOGS:]
            numbers = latest if version is None else [_known_version(entry, version)]
            start = -LOG_KEPT if version is None else 0
            logs = [
                {"version": number, "log": store.logs.read(Version(account.name, number))[start:]}
                for number in numbers
            ]
        with self._database() as database:
            tasks = Tasks(database)
            wanted = [task for task in tasks.of(account.id) if version in (None, task.version)][-LATEST_LOGS:]
            checks = [views.task_json(task, None) | {"log": tasks.log(task)} for task in wanted]
        name = entry.shown if entry else account.name
        return {"name": name, "logs": logs, "checks": [each for each in checks if each["log"]]}

    def _add(self, task: Task, upload: Upload | None = None) -> Json:
        """All is checked again under the lock, since uploads can arrive side by side."""
        with self._database() as database:
            tasks = Tasks(database)
            with database.transaction():
                account = Accounts(database).numbered(task.account)
                if account is None or account.revoked:
                    raise Closed("your token has been revoked.")
                allowance = self._allowance(database, account, task.received)
                allowance.check(task.kind, task.disk)
                # The store knows a refusal by its time, so no two of an entrant's tasks may share one.
                taken = {each.received for each in allowance.tasks}
                while task.received in taken:
                    task = replace(task, received=math.nextafter(task.received, math.inf))
                tasks.add(task)
                if upload:
                    upload.keep_as(tasks.file_of(task))
            return views.task_json(task, self._places(database).get(task.id))

    def _allowance(self, database: HostDatabase, account: Account, now: float) -> Allowance:
        with self._store() as store:
            closed, entry = store.entries.closed, store.entries.find(account.name)
            closed |= self.ladder.settings.deals == "shared"  # even if it is opened behind the host's back
            drawn = is_drawn(self.ladder, store)
        withdrawn = entry is not None and entry.status is EntryStatus.WITHDRAWN and not entry.listed
        hosting, tasks = self.ladder.hosting, Tasks(database).of(account.id)
        return Allowance(hosting, tasks, now, account.deadline(hosting.deadline), closed, withdrawn, drawn)

    def _places(self, database: HostDatabase) -> dict[str, int]:
        """All who wait ask each second, so the queue is put in order only when it has changed."""
        state, known = Tasks(database).open_states(), self._last_places
        if state != known[0]:
            known = self._last_places = (state, Queue(database).places())
        return known[1]

    def _entry(self, account: Account) -> Entry | None:
        with self._store() as store:
            return store.entries.find(account.name)

    def _database(self) -> AbstractContextManager[HostDatabase]:
        return self._open("database", HostDatabase)

    def _store(self) -> AbstractContextManager[Store]:
        return self._open("store", Store.for_hosting)

    def _open(self, name: str, opener: Callable[[Path], Opened]) -> AbstractContextManager[Opened]:
        if self._kept is None:
            return cast(AbstractContextManager[Opened], opener(self.ladder.path))
        if not hasattr(self._kept, name):
            setattr(self._kept, name, opener(self.ladder.path))
        return nullcontext(getattr(self._kept, name))


def _own(database: HostDatabase, account: Account, task_id: str) -> Task:
    task = Tasks(database).find(task_id)
    if task is None or task.account != account.id:
        raise NotFound("you have no receipt with this id.")
    return task


def _known_version(entry: Entry | None, number: int | None) -> int:
    if not (entry and entry.latest):
        raise NotFound("you have no accepted version yet.")
    if number is None or not 1 <= number <= entry.latest:
        raise NotFound(f"you have no version {number}: you have {plural(entry.latest, 'version')}.")
    return number

"""What entrants have asked for, from the receipt to the verdict."""

import json
import secrets
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import starmap
from pathlib import Path

from arena.bots.archives import SUFFIXES
from arena.host.database import HostDatabase
from arena.record.replay import Replay
from arena.report.figures import Json
from arena.text import printable

LOG_KEPT = 50_000
"""The characters from the end of a check's or a practice's log."""
PRACTICES_KEPT = 5
"""How many of an entrant's latest practices keep their replays."""
PART = ".part"

_OPEN = "state IN ('received', 'checking')"
_COLUMNS = (
    "id, account, kind, received, filename, sha256, version, disk, state, reason, machine_fault, retry_at"
)


class TaskKind(StrEnum):
    SUBMISSION = "submission"
    ACTIVATION = "activation"
    PRACTICE = "practice"


class TaskState(StrEnum):
    RECEIVED = "received"
    CHECKING = "checking"
    ACCEPTED = "accepted"
    REFUSED = "refused"


@dataclass(frozen=True)
class Task:
    id: str
    account: int
    kind: TaskKind
    received: float
    filename: str | None = None
    sha256: str | None = None
    """Both are None for a task about a stored version."""
    version: int | None = None
    """The one that it is about, or that it became."""
    disk: int = 0
    """The bytes that it takes of the entrant's quota."""
    state: TaskState = TaskState.RECEIVED
    reason: str = ""
    machine_fault: bool = False
    """Whether it was refused, or is held up, through no fault of the entrant's."""
    retry_at: float = 0.0

    @property
    def is_open(self) -> bool:
        return self.state in (TaskState.RECEIVED, TaskState.CHECKING)

    @property
    def is_free(self) -> bool:
        """Of quota. One that is only held up can still count."""
        return self.machine_fault and not self.is_open

    @property
    def is_ranked(self) -> bool:
        return self.kind is not TaskKind.PRACTICE


@dataclass(frozen=True)
class Verdict:
    reason: str = ""
    """Why it is refused. It is empty if it is accepted."""
    version: int | None = None
    machine_fault: bool = False
    log: str = ""
    results: Sequence[Json] = ()
    """Those of a practice, by opponent."""
    replays: Mapping[str, Replay] = field(default_factory=dict)


def new_id() -> str:
    return secrets.token_hex(6)


def suffix_of(filename: str) -> str | None:
    """None if it is not that of a bot."""
    return next((each for each in (".py", *SUFFIXES) if filename.lower().endswith(each)), None)


class Tasks:
    def __init__(self, database: HostDatabase) -> None:
        self._database = database

    def add(self, task: Task) -> None:
        self._database.write(
            f"INSERT INTO tasks ({_COLUMNS}) VALUES ({', '.join('?' * len(vars(task)))})",
            *vars(task).values(),
        )

    def find(self, task_id: str) -> Task | None:
        return next(iter(self._select("id = ?", task_id)), None)

    def of(self, account: int) -> list[Task]:
        """Oldest first."""
        return self._select("account = ?", account)

    def open(self) -> list[Task]:
        """Those with no verdict yet, oldest first."""
        return self._select(_OPEN)

    def open_states(self) -> str:
        """A text that changes whenever a task comes, goes, begins, is postponed or is due again."""
        query = f"SELECT group_concat(id || state || retry_at || (retry_at <= ?)) FROM tasks WHERE {_OPEN}"
        return str(self._database.value(query, time.time()) or "")

    def file_of(self, task: Task) -> Path:
        """No part of its name is the entrant's."""
        return self._database.uploads / f"{task.id}{suffix_of(task.filename or '')}"

    def log(self, task: Task) -> str:
        return str(self._database.value("SELECT log FROM logs WHERE task = ?", task.id) or "")

    def results(self, task: Task) -> list[Json]:
        return list(json.loads(self._database.value("SELECT results FROM tasks WHERE id = ?", task.id)))

    def replay_ids(self, task: Task) -> set[str]:
        return {game for (game,) in self._database.rows("SELECT game FROM replays WHERE task = ?", task.id)}

    def replay(self, task: Task, game: str) -> Replay | None:
        text = self._database.value("SELECT replay FROM replays WHERE task = ? AND game = ?", task.id, game)
        return dict(json.loads(text)) if text else None

    def digests(self, account: int) -> set[str]:
        """Of all the bots that were built for this entrant, also those refused or only practised with."""
        query = "SELECT digest FROM tasks WHERE account = ? AND digest IS NOT NULL"
        return {digest for (digest,) in self._database.rows(query, account)}

    def charge(self, task: Task, digest: str, files: int, pins: str, requirements: int) -> None:
        """Note the bytes of a bot's image. Files and requirements that it has had before cost nothing."""
        had = "SELECT 1 FROM tasks WHERE account = ? AND id != ? AND {} = ? AND disk"
        with self._database.transaction():
            disk = sum(
                size
                for column, key, size in (("digest", digest, files), ("pins", pins, requirements))
                if not self._database.value(had.format(column), task.account, task.id, key)
            )
            statement = "UPDATE tasks SET disk = ?, digest = ?, pins = ? WHERE id = ?"
            self._database.write(statement, disk, digest, pins, task.id)

    def start(self, task: Task) -> None:
        self._database.write("UPDATE tasks SET state = 'checking' WHERE id = ?", task.id)

    def postpone(self, task: Task, reason: str, seconds: float) -> None:
        self._database.write(
            "UPDATE tasks SET state = 'received', reason = ?, machine_fault = 1, retry_at = ? WHERE id = ?",
            *(reason, time.time() + seconds, task.id),
        )

    def restart_all(self) -> None:
        """For a host that starts: the checks that an earlier one left unfinished wait again."""
        self._database.write(f"UPDATE tasks SET state = 'received', retry_at = 0 WHERE {_OPEN}")

    def finish(self, task: Task, verdict: Verdict) -> None:
        """Nothing is kept if its account has been erased meanwhile."""
        log = printable(verdict.log.replace("\r\n", "\n"))[-LOG_KEPT:]
        state = TaskState.REFUSED if verdict.reason else TaskState.ACCEPTED
        with self._database.transaction():
            if not self.find(task.id):
                return
            self._database.write(
                """UPDATE tasks SET state = ?1, reason = ?2, version = ?3, machine_fault = ?4, results = ?5,
                   disk = disk * (digest IS NOT NULL AND NOT ?4) + ?6 WHERE id = ?7""",
                *(state, printable(verdict.reason), verdict.version or task.version, verdict.machine_fault),
                *(json.dumps(verdict.results), len(log.encode()), task.id),
            )
            if log:
                self._database.write("INSERT INTO logs VALUES (?, ?)", task.id, log)
            self._keep_replays(task, verdict.replays)
        self.file_of(task).unlink(missing_ok=True)

    def sweep(self, *, parts: bool = False) -> None:
        """Delete the uploads that no task waits for. `parts` are those still arriving."""
        with self._database.transaction():  # so that no receipt is half written
            wanted = set(map(self.file_of, self.open()))
            for file in self._database.uploads.iterdir():
                if file not in wanted and (parts or file.suffix != PART):
                    file.unlink(missing_ok=True)

    def rename_opponent(self, old: str, new: str) -> None:
        """In everyone's practice."""
        with self._database.transaction():
            for task, results in self._practice_against({old}):
                for each in (each for each in results if each["opponent"] == old):
                    each["opponent"] = new
                    each["problems"] = [problem.replace(old, new) for problem in each["problems"]]
                    for game in (game["id"] for game in each["replays"]):
                        if replay := self.replay(task, game):
                            replay["seats"] = [new if name == old else name for name in replay["seats"]]
                            statement = "UPDATE replays SET replay = ? WHERE task = ? AND game = ?"
                            self._database.write(statement, json.dumps(replay), task.id, game)
                self._set_results(task, results)

    def forget_opponent(self, names: Collection[str]) -> None:
        """Delete everyone's practice games against the bot with these names."""
        with self._database.transaction():
            for task, results in self._practice_against(names):
                for game in (
                    game for each in results if each["opponent"] in names for game in each["replays"]
                ):
                    self._database.write(
                        "DELETE FROM replays WHERE task = ? AND game = ?", task.id, game["id"]
                    )
                self._set_results(task, [each for each in results if each["opponent"] not in names])

    def _practice_against(self, names: Collection[str]) -> Iterator[tuple[Task, list[Json]]]:
        for task in self._select("results != '[]'"):
            if any(each["opponent"] in names for each in self.results(task)):
                yield task, self.results(task)

    def _set_results(self, task: Task, results: Sequence[Json]) -> None:
        self._database.write("UPDATE tasks SET results = ? WHERE id = ?", json.dumps(results), task.id)

    def _keep_replays(self, task: Task, replays: Mapping[str, Replay]) -> None:
        for game, replay in replays.items():
            self._database.write("INSERT INTO replays VALUES (?, ?, ?)", task.id, game, json.dumps(replay))
        if replays:
            self._database.write(
                """DELETE FROM replays WHERE task IN (SELECT id FROM tasks
                   WHERE account = ? AND results != '[]' ORDER BY number DESC LIMIT -1 OFFSET ?)""",
                *(task.account, PRACTICES_KEPT),
            )

    def _select(self, condition: str, *values: object) -> list[Task]:
        rows = self._database.rows(f"SELECT {_COLUMNS} FROM tasks WHERE {condition} ORDER BY number", *values)
        return [
            replace(task, kind=TaskKind(task.kind), state=TaskState(task.state))
            for task in starmap(Task, rows)
        ]

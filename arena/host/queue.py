"""Whose turn it is. Each entrant has one check at a time, and whoever was served longest ago is next."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence

from arena.host.database import HostDatabase
from arena.host.tasks import Task, TaskKind, Tasks, TaskState


def in_turn(tasks: Sequence[Task], served: Mapping[int, float], now: float) -> list[Task]:
    """The waiting tasks, in the order in which they will begin. `tasks` are oldest first.

    One that is postponed keeps nobody waiting. An activation takes no time, so it goes before the checks.
    """
    ahead = Counter(task.account for task in tasks if task.state is TaskState.CHECKING)
    keys = {}
    for task in tasks:
        if task.state is TaskState.RECEIVED and task.retry_at <= now:
            keys[task] = (ahead[task.account], task.kind is not TaskKind.ACTIVATION, served[task.account])
            ahead[task.account] += 1
    return sorted(keys, key=keys.__getitem__)


class Queue:
    """Ranked tasks and practice wait in separate lines."""

    def __init__(self, database: HostDatabase) -> None:
        self._database = database
        self._tasks = Tasks(database)

    def places(self) -> dict[str, int]:
        """By the id of each waiting task, from 1. Practice comes after all the others."""
        tasks = self._tasks.open()
        waiting = self._line(tasks, ranked=True) + self._line(tasks, ranked=False)
        return {task.id: place for place, task in enumerate(waiting, 1)}

    def take(self, *, ranked: bool) -> Task | None:
        """The next task, which is now `checking`."""
        if not self._next(ranked):  # most looks find none, and need no lock
            return None
        with self._database.transaction():
            if task := self._next(ranked):
                self._tasks.start(task)
                statement = f"UPDATE accounts SET {_clock(ranked)} = ? WHERE id = ?"
                self._database.write(statement, time.time(), task.account)
        return task

    def _next(self, ranked: bool) -> Task | None:
        tasks = self._tasks.open()
        busy = {task.account for task in tasks if task.state is TaskState.CHECKING and task.is_ranked}
        free = [task for task in self._line(tasks, ranked=True) if task.account not in busy]
        if ranked:
            return next(iter(free), None)
        return None if free else next(iter(self._line(tasks, ranked=False)), None)

    def _line(self, tasks: Sequence[Task], *, ranked: bool) -> list[Task]:
        if not (tasks := [task for task in tasks if task.is_ranked == ranked]):
            return []
        served = dict(self._database.rows(f"SELECT id, {_clock(ranked)} FROM accounts"))
        return in_turn([task for task in tasks if task.account in served], served, time.time())


def _clock(ranked: bool) -> str:
    return "served" if ranked else "practised"

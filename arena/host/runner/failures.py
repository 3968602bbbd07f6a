"""What becomes of a task at which the machine has failed: it is held, or refused at no cost."""

import time
import traceback
from collections.abc import Callable

from arena.config.ladder import LadderConfig
from arena.errors import ArenaError
from arena.host.accounts import Account
from arena.host.quotas import DAY
from arena.host.spool import has_room
from arena.host.tasks import Task, Tasks, Verdict
from arena.sandbox.blame import Outage
from arena.store.database import DamagedStore

RETRY_SECONDS = 30.0
LONE_FAILURES = 3

_HELD_UP = "The host's machine has failed, and not your bot. Your receipt stands, and it is tried again."
_GIVEN_UP = "The host's machine has failed, and not your bot. This cost no quota. Send it again later."
_ONLY_THIS = "The host keeps failing at this upload, and at no other. This cost no quota. Tell the organiser."


class Failures:
    def __init__(self, tasks: Tasks, example_passes: Callable[[LadderConfig], bool]) -> None:
        self._tasks = tasks
        self._example_passes = example_passes
        self._lone: dict[str, int] = {}
        """By a task's id: how often in a row it has failed here while the example bot passed."""

    def settle(
        self, task: Task, account: Account, ladder: LadderConfig, closed: bool, error: Exception
    ) -> str | None:
        """Returns any news for the organiser, who alone is told the cause: it may name private paths."""
        deadline = account.deadline(ladder.hosting.deadline)
        # Close to the deadline, a refusal could not be made good.
        urgent = closed or (deadline is not None and deadline.timestamp() < time.time() + DAY)
        if account.revoked or not (urgent and task.is_ranked):
            self._tasks.finish(task, Verdict(_GIVEN_UP, machine_fault=True))
            fate = "It is refused, and costs no quota"
        elif self._keeps_failing_alone(task, ladder, error):
            self._tasks.finish(task, Verdict(_ONLY_THIS, machine_fault=True))
            fate = "Other bots can be, so it is refused, and costs no quota"
        else:
            self._tasks.postpone(task, _HELD_UP, RETRY_SECONDS)
            if task.machine_fault:
                return None
            fate = "It waits, and is tried again, unless you revoke that entrant's token"
        known = isinstance(error, ArenaError | OSError)
        return f"{fate}: {error if known else ''.join(traceback.format_exception(error))}"

    def _keeps_failing_alone(self, task: Task, ladder: LadderConfig, error: Exception) -> bool:
        """An upload that the machine will never get through must not hold up a draw for good."""
        failures = self._lone.pop(task.id, 0) + 1
        if isinstance(error, Outage | DamagedStore) or not has_room(ladder.path.parent, ladder.hosting):
            return False
        if not self._example_passes(ladder):
            return False
        if failures < LONE_FAILURES:
            self._lone[task.id] = failures
        return failures == LONE_FAILURES

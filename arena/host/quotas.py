"""What an entrant may still do, and the refusals for what they may not."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from arena.config.hosting import MAX_A_DAY, Hosting
from arena.config.units import show_size
from arena.errors import InputError
from arena.host.tasks import Task, TaskKind
from arena.text import plural

DAY = 86_400


class Closed(InputError):
    """The deadline has passed, the ladder is closed or drawn, or the entrant is withdrawn."""


class TooLarge(InputError):
    pass


class OverQuota(InputError):
    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.retry_after = max(1, math.ceil(seconds))


class Quota(NamedTuple):
    limit: int
    times: Sequence[float]
    """Those of the last 24 hours that count, oldest first."""

    @property
    def left(self) -> int:
        return max(0, self.limit - len(self.times))

    @property
    def next_at(self) -> float | None:
        """When there will be one more, if none is left."""
        return self.times[-self.limit] + DAY if self.limit and not self.left else None


@dataclass(frozen=True)
class Allowance:
    """One entrant's, at one moment."""

    hosting: Hosting
    tasks: Sequence[Task]
    now: float
    deadline: datetime | None
    ladder_closed: bool
    withdrawn: bool
    drawn: bool

    @property
    def why_closed(self) -> str:
        """Empty while the entrant can change their ranked bot."""
        if self.withdrawn:
            return "the organiser has withdrawn your bot from this ladder."
        if self.ladder_closed:
            return "the organiser has closed this ladder to submissions."
        if self.deadline and self.now > self.deadline.timestamp():
            return f"the deadline has passed: it was {_in_words(self.deadline.timestamp())}."
        return "the draw has been made, so a new version would not play." * self.drawn

    @property
    def disk(self) -> int:
        return sum(task.disk for task in self.tasks)

    def quota(self, kind: TaskKind) -> Quota:
        limits = {
            TaskKind.SUBMISSION: self.hosting.submissions_a_day,
            TaskKind.PRACTICE: self.hosting.practice_a_day,
        }
        counted = [task for task in self.tasks if task.kind is kind and not task.is_free]
        return Quota(limits.get(kind, MAX_A_DAY), self._today(counted))

    def check(self, kind: TaskKind, size: int = 0) -> None:
        """Raises unless the entrant may add this task, with an upload of `size` bytes."""
        if kind is not TaskKind.PRACTICE and self.why_closed:
            raise Closed(self.why_closed + " You can still practise." * bool(self.hosting.practice_a_day))
        if not self.quota(kind).limit:
            raise Closed(f"this contest takes no {kind}.")
        check_size(size, self.hosting)
        # The second bounds what is free of quota.
        every = Quota(MAX_A_DAY, self._today([task for task in self.tasks if task.kind is kind]))
        for quota in (self.quota(kind), every):
            if quota.next_at:
                raise OverQuota(
                    f"you have reached the limit of {plural(quota.limit, kind)} in 24 hours. "
                    f"The next is possible at {_in_words(quota.next_at)}.",
                    quota.next_at - self.now,
                )
        if size and self.disk + size > self.hosting.max_disk:
            raise TooLarge(
                "your bots and their requirements would take more than your "
                f"{show_size(self.hosting.max_disk)} of disk. Ask the organiser to raise `max_disk`."
            )

    def _today(self, tasks: Sequence[Task]) -> list[float]:
        return sorted(task.received for task in tasks if task.received > self.now - DAY)


def check_size(size: int, hosting: Hosting) -> None:
    if size > hosting.max_upload:
        raise TooLarge(
            f"the upload is larger than the limit of {show_size(hosting.max_upload)}. "
            "Send only the files that the bot needs."
        )


def _in_words(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M:%S} UTC"

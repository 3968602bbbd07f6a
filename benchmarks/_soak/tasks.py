"""Tasks are generators that take turns in one thread, so that none needs a lock."""

import time
from collections.abc import Callable, Generator, Sequence
from typing import TypeVar

T = TypeVar("T")
Task = Generator[None, None, None]

PATIENCE = 180.0
"""The seconds to wait for something that a loaded machine should do in a few."""
_TURN_SECONDS = 0.05


def perform(*tasks: Task, beside: Sequence[Task] = ()) -> None:
    """Until all of `tasks` have ended. Those `beside` never end, and can be passed again."""
    left = list(tasks)
    while left:
        for task in beside:
            next(task)
        left = [task for task in left if next(task, True) is None]
        time.sleep(_TURN_SECONDS)


def wait_for(look: Callable[[], T], seconds: float = PATIENCE) -> Generator[None, None, T]:
    """The first true value of `look`, or its last one when the time is up."""
    deadline = time.monotonic() + seconds
    while not (found := look()) and time.monotonic() < deadline:
        yield
    return found


def sleep(seconds: float) -> Task:
    yield from wait_for(lambda: None, seconds)


def every(seconds: float, action: Callable[[], object]) -> Task:
    while True:
        action()
        yield from sleep(seconds)

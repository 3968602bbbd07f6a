"""What a `progress` callback is told."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from arena.api.arguments import wrong
from arena.report.progress import describe_status
from arena.text import printable

if TYPE_CHECKING:
    from arena.execution.dispatcher import PlayStatus

_REPEAT_SECONDS = 5.0
"""A status that has not changed is sent again only after this long."""


@dataclass(frozen=True)
class Progress:
    """One call of a `progress` callback. It prints as its message."""

    message: str
    notice: bool = False
    """True for news to keep, such as a bot's first crash. False for a status, which the next one replaces."""
    done: int | None = None
    """The games, or the submissions, that are finished. It is None in a notice."""
    total: int | None = None
    """How many there will be, or a guess at that. None if it is not known."""
    # The CLI has its own way to show these two.
    _seed: str | None = field(default=None, repr=False)
    _receipt: bool = field(default=False, repr=False)

    def __str__(self) -> str:
        return self.message


OnProgress = Callable[[Progress], object]


class Reporter:
    """Passes what happens to the callback, if there is one."""

    def __init__(self, callback: OnProgress | None) -> None:
        if callback is not None and not callable(callback):
            raise wrong("progress", "a function, such as print", callback)
        self._send = (lambda _: None) if callback is None else callback
        self._status, self._repeat_at = "", 0.0

    def notify(self, message: str) -> None:
        self._send(Progress(printable(message), notice=True))

    def status(self, message: str, done: int = 0, total: int | None = None) -> None:
        now = time.monotonic()
        if message != self._status or now > self._repeat_at:
            self._status, self._repeat_at = message, now + _REPEAT_SECONDS
            self._send(Progress(printable(message), done=done, total=total))

    def playing(self, status: PlayStatus, fetching: str = "") -> None:
        self.status(fetching or describe_status(status), status.done, status.done + status.left)

    def seed(self, seed: str) -> None:
        self._send(Progress(printable(f"seed: {seed}"), notice=True, _seed=seed))

    def receipt(self, message: str) -> None:
        self._send(Progress(printable(message), notice=True, _receipt=True))

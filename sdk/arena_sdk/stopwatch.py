"""Times a bot's turns, for the thinking time that each answer claims. Private."""

import os
from time import perf_counter

from arena_sdk.wire.codec import MICROSECONDS

_NOTICEABLE = 0.002


class Stopwatch:
    """The referee shares a batch's time by the claims, so a turn must not claim its wait for a CPU.

    On a busy machine, that turn would otherwise be charged for the thinking of all the others.
    """

    def __init__(self) -> None:
        try:
            self._account: int | None = os.open("/proc/thread-self/schedstat", os.O_RDONLY)
        except OSError:
            self._account = None
        self.restart()

    def restart(self) -> None:
        self._waited = self._total_wait()
        self.started = self.lap_started = perf_counter()

    def lap(self) -> int:
        """The microseconds since the last lap."""
        now = perf_counter()
        seconds, self.lap_started = now - self.lap_started, now
        if seconds > _NOTICEABLE:
            before, self._waited = self._waited, self._total_wait()
            seconds = max(0.0, seconds - (self._waited - before))
        return int(seconds * MICROSECONDS)

    def _total_wait(self) -> float:
        fields = os.pread(self._account, 80, 0).split() if self._account is not None else []
        return int(fields[1]) / 1e9 if len(fields) > 1 else 0.0

"""Times a bot's turns as the referee does, for `time_left` and for each answer's claim. Private."""

import os
import sys
from contextlib import suppress
from time import perf_counter, process_time

from arena_sdk.wire.codec import MICROSECONDS

_NOTICEABLE = 0.002


class Stopwatch:
    """The referee shares a batch's time by the claims, so a turn must not claim its wait for a CPU.

    On a busy machine, that turn would otherwise be charged for the thinking of all the others.
    """

    def __init__(self) -> None:
        self.cpus = 0.0
        """The bot's limit, or 0 if the referee charges plain wall time."""
        self._account: int | None = None
        if sys.platform == "linux":
            with suppress(OSError):
                self._account = os.open("/proc/thread-self/schedstat", os.O_RDONLY)
        self.restart()

    def restart(self) -> None:
        self._waited, self._computed = self._total_wait(), process_time()
        self.started = self.lap_started = perf_counter()

    def charged(self) -> float:
        """The seconds that the referee will charge for this lap so far."""
        seconds = perf_counter() - self.lap_started
        if seconds > _NOTICEABLE and self.cpus:
            return self._own(seconds, self._total_wait(), process_time())
        return seconds

    def lap(self) -> int:
        """The microseconds since the last lap."""
        now = perf_counter()
        seconds, self.lap_started = now - self.lap_started, now
        if seconds > _NOTICEABLE:
            accounts = self._total_wait(), process_time()
            seconds = self._own(seconds, *accounts)
            self._waited, self._computed = accounts
        return int(seconds * MICROSECONDS)

    def _own(self, seconds: float, waited: float, computed: float) -> float:
        least = (computed - self._computed) / self.cpus if self.cpus else 0.0
        return min(seconds, max(seconds - (waited - self._waited), least))

    def _total_wait(self) -> float:
        fields = os.pread(self._account, 80, 0).split() if self._account is not None else []
        return int(fields[1]) / 1e9 if len(fields) > 1 else 0.0

"""A thread that answers the pings of idle bots, since a gRPC client hangs up if nobody does.

The referee reads only from the bots that it waits for. It may be elsewhere for minutes: with other bots,
building one, or waiting for a person's move.
"""

import threading
import time
from collections.abc import Callable

_EVERY_SECONDS = 0.25


class Keepalive:
    """The thread runs only while there is something to call."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._calls: set[Callable[[], None]] = set()
        self._running = False

    def add(self, answer_pings: Callable[[], None]) -> None:
        with self._lock:
            self._calls.add(answer_pings)
            if not self._running:
                threading.Thread(target=self._run, name="keepalive", daemon=True).start()
                self._running = True

    def remove(self, answer_pings: Callable[[], None]) -> None:
        """One last call may still be under way."""
        with self._lock:
            self._calls.discard(answer_pings)

    def _run(self) -> None:
        while True:
            time.sleep(_EVERY_SECONDS)
            with self._lock:
                if not (calls := list(self._calls)):
                    self._running = False
                    return
            for answer_pings in calls:
                answer_pings()


KEEPALIVE = Keepalive()

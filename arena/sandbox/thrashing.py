"""Notices a bot that has filled its memory, and that the kernel does not kill.

With no swap, the kernel first drops the bot's cached files, its own code among them. The bot then reads that
code from disk again and again, and can crawl for minutes. Nothing here reads a clock: times are passed in.
"""

from collections.abc import Callable

from arena.sandbox.interface import Paging

_READING_SECONDS = 0.05
_PATIENCE_SECONDS = 1.0
_RECOVERY_SECONDS = 0.25
"""A shorter calm may only mean that the bot got no CPU."""
_LEAST_ROOM = 4 * 2**20
_ROOM_SHARE = 0.05
_FAULTS_A_SECOND = 50
"""A hard disk serves about twice as many."""
_TURNOVERS = 3
"""Loading a module may push out all that is cached once, but not time after time."""


class ThrashWatch:
    """A bot thrashes while it has almost no room for files, and keeps stopping to read the same ones again.

    One that only sits near its limit does not stop, and one that only reads big files has room.
    """

    def __init__(self, paging: Callable[[], Paging | None], limit: int) -> None:
        self._paging = paging
        self._limit = limit
        self._room = max(_LEAST_ROOM, _ROOM_SHARE * limit)
        self._unread_seconds = 0.0
        self._last: Paging | None = None
        self._seconds = self._calm_seconds = 0.0
        self._reread = 0

    def add(self, seconds: float) -> bool:
        """Count time spent waiting for the bot. Returns whether it has thrashed for too long to recover."""
        self._unread_seconds += seconds
        return (
            self._unread_seconds >= _READING_SECONDS
            and self.thrashing()
            and self._seconds >= _PATIENCE_SECONDS
        )

    def thrashing(self) -> bool:
        """Whether it does so now, however briefly."""
        seconds, self._unread_seconds = self._unread_seconds, 0.0
        before, now = self._last, self._paging()
        self._last = now
        if now is None or before is None or self._limit - now.held > self._room:
            self._seconds, self._reread = 0.0, 0
            return False
        if now.faults - before.faults > _FAULTS_A_SECOND * seconds:
            self._calm_seconds = 0.0
            self._seconds += seconds
            self._reread += now.reread - before.reread
        else:
            self._calm_seconds += seconds
            if self._calm_seconds >= _RECOVERY_SECONDS:
                self._seconds, self._reread = 0.0, 0
        return self._reread > _TURNOVERS * max(self._limit - now.held, _LEAST_ROOM)

"""Bounds the number of connections, and the time that they may take outside a request."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from uvicorn.protocols.http.h11_impl import H11Protocol

from arena.web.hosting import limits


class Connections:
    """Of too many, the oldest gives way. To refuse the newest would let a stranger lock everyone out."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._open: dict[Connection, None] = {}

    def add(self, connection: "Connection") -> None:
        self._open[connection] = None
        if len(self._open) > self._most:
            oldest = next(each for each in self._open if not each.serves_entrant)
            self.remove(oldest)
            oldest.abort()

    def remove(self, connection: "Connection") -> None:
        self._open.pop(connection, None)

    def renew(self, connection: "Connection") -> None:
        if connection in self._open:
            self._open[connection] = self._open.pop(connection)


class Connection(H11Protocol):
    """Each of its requests has it as `request.state.connection`."""

    def __init__(self, connections: Connections, *, app_state: dict[str, Any], **others: Any) -> None:
        super().__init__(app_state=app_state | {"connection": self}, **others)
        self._all = connections
        self._timer: asyncio.TimerHandle | None = None
        self._entrant_requests = 0
        self.last_byte_at = time.time()

    @property
    def serves_entrant(self) -> bool:
        return self._entrant_requests > 0

    @contextmanager
    def for_entrant(self) -> Iterator[None]:
        """Meanwhile it gives way to no other connection."""
        self._entrant_requests += 1
        try:
            yield
        finally:
            self._entrant_requests -= 1
            self._all.renew(self)

    def abort_after(self, seconds: float | None) -> None:
        """It replaces the earlier time. None means never."""
        if self._timer:
            self._timer.cancel()
        self._timer = None if seconds is None else self.loop.call_later(seconds, self.abort)

    def abort(self) -> None:
        self.transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(cast(asyncio.Transport, transport))
        self.abort_after(limits.HEADER_SECONDS)
        self._all.add(self)

    def data_received(self, data: bytes) -> None:
        self.last_byte_at = time.time()
        super().data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self.abort_after(None)
        self._all.remove(self)
        super().connection_lost(exc)

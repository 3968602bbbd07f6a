"""The server's end of one bot's gRPC stream, on a socket of its own.

It runs in the referee's one thread. grpcio's server would buffer a message whole before it checked the size,
and its threads would put their own delays on the bots' clocks. Only an idle bot is left to `keepalive`.
"""

import contextlib
import socket
import threading
from collections.abc import Sequence
from pathlib import Path
from time import perf_counter

from arena.referee.transport.grpc_stream import Breach, Closed, GrpcStream
from arena.referee.transport.keepalive import KEEPALIVE
from arena.referee.transport.status import Status
from arena.system.sockets import READ, WRITE, Poll, is_from_bot, listen
from arena_sdk.wire.codec import MAX_MESSAGE

_READ_BYTES = 2**16
_IDLE_READ_BYTES = 2**8
"""Enough for a dozen pings, and too little for an idle bot to keep the referee from its work."""
_MAX_UNSENT = 2**24
_LEAST_COST = 2**10
"""The minimum that a frame counts against the allowance, so that a flood of tiny ones ends soon."""


class Connection:
    def __init__(self, path: Path) -> None:
        self.allowance = 2 * MAX_MESSAGE
        """How many more bytes the bot may send."""
        self.idle = False
        """Whether `keepalive` may use the socket. The owner sets it when done, and `send` clears it."""
        self._lock = threading.Lock()
        self._listener = listen(path)
        self._path = path
        self._listener.setblocking(False)
        self._socket: socket.socket | None = None
        self._stream = GrpcStream()
        self._overdue = False
        """Whether the stream holds messages or a failure that no poll will announce."""

    @property
    def connected(self) -> bool:
        return self._socket is not None

    @property
    def unsent(self) -> int:
        """How many bytes the bot has yet to take."""
        return len(self._stream.held_back) + len(self._stream.outgoing)

    def register(self, poll: Poll) -> None:
        poll.register(self._listener, READ)
        if self._socket:
            poll.register(self._socket, READ | (WRITE if self._stream.outgoing else 0))

    def serve(self, ready: dict[int, int]) -> list[bytes] | None:
        """Act on a poll's findings. Returns the messages that arrived, or None if there was nothing to do."""
        if self.idle:
            self._claim()
        if self._listener.fileno() in ready:
            self._accept()
            return []
        if not self._socket or not ((happened := ready.get(self._socket.fileno())) or self._overdue):
            return None
        stream = self._stream
        if happened != WRITE and not stream.failure:
            self._read(self._socket)
        if stream.outgoing:
            self._write(self._socket)
        messages = stream.messages()
        self._overdue = stream.failure is not None
        return messages

    def send(self, messages: Sequence[bytes]) -> None:
        """It never waits. What the bot has no room for goes out in later calls of `serve`."""
        self._claim()
        if self.unsent > _MAX_UNSENT:
            raise Breach("stopped reading what it is sent", Status.RESOURCE_EXHAUSTED)
        if not self._socket:
            raise Closed
        self._stream.send(messages)
        self._write(self._socket)

    def end(self, status: Status, message: str = "") -> None:
        """End the call. Follow it with `await_hang_up`, which sends that."""
        self._claim()
        self._stream.end(status, message)

    def await_hang_up(self, seconds: float) -> bool:
        """Returns whether the bot has hung up in that time. What it still sends is dropped."""
        deadline = perf_counter() + seconds
        while self._socket:
            self._write(self._socket)
            if (left := deadline - perf_counter()) <= 0:
                return False
            poll = Poll()
            poll.register(self._socket, READ | (WRITE if self._stream.outgoing else 0))
            poll.poll(1000 * left)
            try:
                if not self._socket.recv(_READ_BYTES):
                    break
            except BlockingIOError:
                pass
            except OSError:
                break
        return True

    def close(self) -> None:
        self._claim()
        KEEPALIVE.remove(self._answer_pings)
        self._listener.close()
        if self._socket:
            self._stream.go_away()
            self._write(self._socket)
            self._socket.close()
            self._socket = None

    def _claim(self) -> None:
        """Take the socket back from `keepalive`."""
        with self._lock:
            self.idle = False

    def _answer_pings(self) -> None:
        """Called by `keepalive`. All else that arrives is kept for `serve`, and so is a failed socket."""
        if not self.idle:
            return
        with self._lock, contextlib.suppress(OSError):
            stream = self._stream
            if not (self.idle and self._socket) or stream.failure or len(stream.inbox) > _READ_BYTES:
                return
            if not stream.outgoing:
                stream.receive(self._socket.recv(_IDLE_READ_BYTES))
                self._overdue = bool(stream.inbox or stream.failure)
            self._write(self._socket)

    def _accept(self) -> None:
        with contextlib.suppress(BlockingIOError, ConnectionError):
            accepted, _ = self._listener.accept()
            if not is_from_bot(accepted, self._path):
                accepted.close()
                return
            if self._socket:
                accepted.close()
                raise Breach("opened a second connection", Status.FAILED_PRECONDITION)
            self._socket = accepted
            accepted.setblocking(False)
            self._write(accepted)
            KEEPALIVE.add(self._answer_pings)

    def _read(self, connection: socket.socket) -> None:
        try:
            data = connection.recv(_READ_BYTES)
        except BlockingIOError:
            return
        except ConnectionError as error:
            raise Closed from error
        if not data:
            raise Closed
        self.allowance -= max(len(data), _LEAST_COST * self._stream.receive(data))
        if self.allowance < 0:
            raise Breach("sent a flood of messages", Status.RESOURCE_EXHAUSTED)

    def _write(self, connection: socket.socket) -> None:
        stream = self._stream
        if stream.outgoing:
            try:
                stream.outgoing = stream.outgoing[connection.send(stream.outgoing) :]
            except BlockingIOError:
                pass
            except ConnectionError:  # Its last message may still be unread, and reading will find the end.
                stream.outgoing = b""

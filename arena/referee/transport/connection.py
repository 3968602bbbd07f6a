"""The server's end of one bot's gRPC stream, on a socket of its own.

It runs in the referee's one thread. grpcio's server would buffer a message whole before it checked the size,
and its threads would put their own delays on the bots' clocks.
"""

import contextlib
import socket
from pathlib import Path

from arena.referee.transport.grpc_stream import Breach, Closed, GrpcStream
from arena.system.sockets import READ, WRITE, Poll, is_from_bot, listen
from arena_sdk.wire.codec import MAX_MESSAGE

_READ_BYTES = 2**16
_MAX_UNSENT = 2**24
_LEAST_COST = 2**10
"""The minimum that a frame counts against the allowance, so that a flood of tiny ones ends soon."""


class Connection:
    def __init__(self, path: Path) -> None:
        self.allowance = 2 * MAX_MESSAGE
        """How many more bytes the bot may send."""
        self._listener = listen(path)
        self._path = path
        self._listener.setblocking(False)
        self._socket: socket.socket | None = None
        self._stream = GrpcStream()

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
        if self._listener.fileno() in ready:
            self._accept()
            return []
        if not self._socket or not (happened := ready.get(self._socket.fileno())):
            return None
        if happened != WRITE:
            self._read(self._socket)
        self._write(self._socket)
        return self._stream.messages()

    def send(self, message: bytes) -> None:
        """It never waits. What the bot has no room for goes out in later calls of `serve`."""
        if self.unsent > _MAX_UNSENT:
            raise Breach("stopped reading what it is sent")
        if not self._socket:
            raise Closed
        self._stream.send(message)
        self._write(self._socket)

    def close(self) -> None:
        self._listener.close()
        if self._socket:
            self._socket.close()

    def _accept(self) -> None:
        with contextlib.suppress(BlockingIOError, ConnectionError):
            accepted, _ = self._listener.accept()
            if not is_from_bot(accepted, self._path):
                accepted.close()
                return
            if self._socket:
                accepted.close()
                raise Breach("opened a second connection")
            self._socket = accepted
            accepted.setblocking(False)
            self._write(accepted)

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
            raise Breach("sent a flood of messages")

    def _write(self, connection: socket.socket) -> None:
        stream = self._stream
        if stream.outgoing:
            try:
                stream.outgoing = stream.outgoing[connection.send(stream.outgoing) :]
            except BlockingIOError:
                pass
            except ConnectionError:  # Its last message may still be unread, and reading will find the end.
                stream.outgoing = b""

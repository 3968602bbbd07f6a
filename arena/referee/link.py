"""The server's end of one bot's gRPC stream, on a Unix socket of its own.

It speaks HTTP/2 through `h2`, in the referee's one thread. grpcio's server would buffer a message whole
before it checked the size, and its threads would put their own delays on the bots' clocks.
"""

import contextlib
import select
import socket
from pathlib import Path

from h2 import events
from h2.config import H2Configuration
from h2.connection import H2Connection
from h2.exceptions import H2Error
from h2.settings import SettingCodes

from arena_sdk.wire.codec import MAX_MESSAGE, METHOD

_PREFIX = 5  # before each message: a byte that flags compression, and four of length
_READ_BYTES = 2**16
_WINDOW = 2**24
_MAX_UNSENT = 2**24
_LEAST_COST = 2**10
"""What any frame counts for against the allowance, so that a flood of tiny ones is soon over too."""


class Breach(Exception):
    """The bot broke the protocol. The message completes "The bot ..."."""


class Closed(Exception):
    """The bot ended its stream, or died."""


class Link:
    def __init__(self, path: Path) -> None:
        self.allowance = 2 * MAX_MESSAGE
        """How many more bytes the bot may send."""
        self._listener = socket.socket(socket.AF_UNIX)
        try:
            self._listener.bind(str(path))
            path.chmod(0o666)
            self._listener.listen(2)
        except OSError:
            self._listener.close()
            raise
        self._listener.setblocking(False)
        self._socket: socket.socket | None = None
        self._http = H2Connection(H2Configuration(client_side=False))
        self._stream = 0
        self._unparsed = 0
        self._inbox = b""
        self._unacknowledged = 0
        self._unframed = b""
        self._unsent = b""

    @property
    def connected(self) -> bool:
        return self._socket is not None

    @property
    def backed_up(self) -> bool:
        """Whether the bot has yet to take something that was sent."""
        return bool(self._unframed or self._unsent)

    def register(self, poll: select.poll) -> None:
        poll.register(self._listener, select.POLLIN)
        if self._socket:
            poll.register(self._socket, select.POLLIN | select.POLLOUT if self._unsent else select.POLLIN)

    def serve(self, ready: dict[int, int]) -> list[bytes] | None:
        """Act on a poll's findings. Returns the messages that arrived, or None if there was nothing to do."""
        if self._listener.fileno() in ready:
            self._accept()
            return []
        if not self._socket or not (happened := ready.get(self._socket.fileno())):
            return None
        try:
            if happened != select.POLLOUT:
                self._read(self._socket)
            messages = self._unwrap()
            self._write(self._socket)
        except (H2Error, ValueError) as error:
            raise Breach("sent something that is not gRPC") from error
        return messages

    def send(self, message: bytes) -> None:
        """It never waits. What the bot has no room for goes out in later calls of `serve`."""
        if len(self._unframed) + len(self._unsent) > _MAX_UNSENT:
            raise Breach("stopped reading what it is sent")
        if not self._socket:
            raise Closed
        self._unframed += b"\0" + len(message).to_bytes(4) + message
        try:
            self._write(self._socket)
        except H2Error as error:
            raise Closed from error

    def close(self) -> None:
        self._listener.close()
        if self._socket:
            self._socket.close()

    def _accept(self) -> None:
        with contextlib.suppress(BlockingIOError, ConnectionAbortedError):
            accepted, _ = self._listener.accept()
            if self._socket:
                accepted.close()
                raise Breach("opened a second connection")
            self._socket = accepted
            accepted.setblocking(False)
            self._http.initiate_connection()
            self._http.update_settings({SettingCodes.INITIAL_WINDOW_SIZE: _WINDOW})
            self._http.increment_flow_control_window(_WINDOW)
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
        happened = self._http.receive_data(data)
        # h2 waits for all of a frame before it checks the size.
        self._unparsed = 0 if happened else self._unparsed + len(data)
        if self._unparsed > 2 * self._http.max_inbound_frame_size:
            raise Breach("sent something that is not gRPC")
        self.allowance -= max(len(data), _LEAST_COST * len(happened))
        for event in happened:
            if isinstance(event, events.DataReceived):
                self._inbox += event.data
                self._unacknowledged += event.flow_controlled_length
            elif isinstance(event, events.RequestReceived):
                self._begin_call(event)
            elif isinstance(event, events.StreamEnded | events.StreamReset | events.ConnectionTerminated):
                raise Closed
        if self._unacknowledged > _WINDOW // 2:
            self._http.increment_flow_control_window(self._unacknowledged)
            self._http.increment_flow_control_window(self._unacknowledged, self._stream)
            self._unacknowledged = 0
        if self.allowance < 0:
            raise Breach("sent a flood of messages")

    def _begin_call(self, request: events.RequestReceived) -> None:
        if self._stream:
            raise Breach("opened a second stream")
        if (b":path", METHOD.encode()) not in request.headers:
            raise Breach(f"called something other than {METHOD}")
        self._stream = request.stream_id
        self._http.send_headers(self._stream, [(":status", "200"), ("content-type", "application/grpc")])

    def _unwrap(self) -> list[bytes]:
        inbox, start, messages = self._inbox, 0, []
        while len(inbox) - start >= _PREFIX:
            length = int.from_bytes(inbox[start + 1 : start + _PREFIX])
            if inbox[start]:
                raise Breach("sent a compressed message")
            if length > MAX_MESSAGE:
                raise Breach(f"sent a message of {length:,} bytes, over the limit of 1 MiB")
            if len(inbox) - start - _PREFIX < length:
                break
            start += _PREFIX + length
            messages.append(inbox[start - length : start])
        self._inbox = inbox[start:]
        return messages

    def _write(self, connection: socket.socket) -> None:
        http = self._http
        while self._unframed:
            room = min(http.local_flow_control_window(self._stream), http.max_outbound_frame_size)
            if room <= 0:
                break
            http.send_data(self._stream, self._unframed[:room])
            self._unframed = self._unframed[room:]
        self._unsent += http.data_to_send()
        if self._unsent:
            try:
                self._unsent = self._unsent[connection.send(self._unsent) :]
            except BlockingIOError:
                pass
            except ConnectionError:  # Its last words may still be unread, and reading will find the end.
                self._unsent = b""

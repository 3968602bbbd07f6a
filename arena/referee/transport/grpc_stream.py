"""The server's side of one gRPC call, as HTTP/2 frames in and out. It does no I/O.

`h2` keeps the connection: settings, headers, pings and endings. Data and its flow control are nearly all of
the frames, and are read and written here, since through `h2` they took a quarter of a round trip.
"""

import struct
from collections.abc import Sequence
from contextlib import suppress

from h2 import events
from h2.config import H2Configuration
from h2.connection import H2Connection
from h2.errors import ErrorCodes
from h2.exceptions import H2Error
from h2.settings import SettingCodes

from arena.referee.transport.status import Headers, Status, response_headers, trailers
from arena_sdk.wire.codec import MAX_MESSAGE, METHOD

_GREETING = 24  # the bytes that a client sends before its first frame
_HEAD = struct.Struct(">IBI")  # length << 8 | kind, flags, stream
_HEAD_BYTES = _HEAD.size
_DATA, _GOAWAY, _WINDOW_UPDATE = 0, 7, 8
_END_STREAM, _PADDED = 1, 8
_31_BITS = 2**31 - 1
_LARGEST_FRAME = 2**14
_FIRST_WINDOW = 2**16 - 1
_OUR_WINDOW = 2**24
_PREFIX = 5  # before each message: a byte that flags compression, and four of length
_GRPC = b"application/grpc"


class Breach(Exception):
    """The bot broke the protocol. The message completes "The bot ..."."""

    def __init__(self, text: str, status: Status = Status.INTERNAL) -> None:
        super().__init__(text)
        self.status = status


class _NotHttp2(Breach):
    def __init__(self) -> None:
        super().__init__("sent something that is not gRPC")


class Closed(Exception):
    """The bot ended its stream, or died."""


class GrpcStream:
    def __init__(self) -> None:
        self._http = H2Connection(H2Configuration(client_side=False))
        self._http.initiate_connection()
        self._http.update_settings({SettingCodes.INITIAL_WINDOW_SIZE: _OUR_WINDOW})
        self.outgoing = self._http.data_to_send() + _window_update(0, _OUR_WINDOW)
        """The bytes for the socket. Whoever sends some takes them off."""
        self.held_back = b""
        """Messages that wait for the bot to make room."""
        self.inbox = b""
        """What `messages` has yet to return."""
        self.failure: Breach | Closed | None = None
        """What ended the bot's side. It counts only after the messages that came before it, so that it makes
        no difference how the bytes were divided among reads."""
        self._stream = 0
        self._refused: dict[int, int] = {}
        """The calls that are to be refused, each with its HTTP status."""
        self._compresses = False
        self._half_closed = False
        self._greeting_left = _GREETING
        self._unparsed = b""
        self._unacknowledged = 0
        self._connection_room = _FIRST_WINDOW
        self._stream_room = self._http.remote_settings.initial_window_size

    def send(self, messages: Sequence[bytes]) -> None:
        for message in messages:
            self.held_back += b"\0" + len(message).to_bytes(4) + message
        self._release()

    def receive(self, data: bytes) -> int:
        """Take in bytes from the socket. Returns how many frames they completed."""
        if self.failure:
            return 0
        start = frames = 0
        try:
            data = self._after_greeting(data) if self._greeting_left else self._unparsed + data
            size = len(data)
            while size - start >= _HEAD_BYTES:
                word, flags, stream = _HEAD.unpack_from(data, start)
                length, kind, body = word >> 8, word & 0xFF, start + _HEAD_BYTES
                if length > _LARGEST_FRAME:
                    raise _NotHttp2
                if (end := body + length) > size:
                    break
                if kind == _DATA:
                    self._take_data(data[body:end], flags, stream & _31_BITS)
                elif kind == _WINDOW_UPDATE:
                    self._on_window_update(data[body:end], stream & _31_BITS)
                elif kind == _GOAWAY:
                    self._on_goaway(data[body:end], stream & _31_BITS)
                else:
                    self._feed_h2(data[start:end])
                start, frames = end, frames + 1
        except (Breach, Closed) as failure:
            self.failure = failure
        self._unparsed = data[start:]
        if self.held_back:
            self._release()
        return frames

    def messages(self) -> list[bytes]:
        """The messages completed since the last call. Once there are no more, it raises any `failure`."""
        inbox, start, messages = self.inbox, 0, []
        size = len(inbox)
        while size - start >= _PREFIX:
            length = int.from_bytes(inbox[start + 1 : start + _PREFIX])
            if inbox[start] or length > MAX_MESSAGE:
                self.failure = self._refusal(inbox[start], length)
                break
            if size - start - _PREFIX < length:
                break
            start += _PREFIX + length
            messages.append(inbox[start - length : start])
        self.inbox = inbox[start:]
        if self.failure and not messages:
            raise self.failure
        return messages

    def end(self, status: Status, message: str = "") -> None:
        """Give every call its status. What is still held back is dropped."""
        self.held_back = b""
        calls: dict[int, Headers] = {self._stream: []} if self._stream else {}
        calls |= {stream: response_headers(code) for stream, code in self._refused.items()}
        for stream, headers in calls.items():
            # h2 refuses if the bot has reset the call or broken HTTP/2 itself, and then nobody listens.
            with suppress(H2Error):
                self._http.send_headers(stream, headers + trailers(status, message), end_stream=True)
                if not self._half_closed:
                    self._http.reset_stream(stream, ErrorCodes.NO_ERROR)
        self.outgoing += self._http.data_to_send()

    def go_away(self) -> None:
        """The last frame of a connection."""
        last = max([self._stream, *self._refused])
        code = ErrorCodes.PROTOCOL_ERROR if isinstance(self.failure, _NotHttp2) else ErrorCodes.NO_ERROR
        self.outgoing += _frame(_GOAWAY, 0, last.to_bytes(4) + code.to_bytes(4))

    def _after_greeting(self, data: bytes) -> bytes:
        greeting = data[: self._greeting_left]
        self._greeting_left -= len(greeting)
        self._feed_h2(greeting)
        return data[len(greeting) :]

    def _refusal(self, compressed: int, length: int) -> Breach:
        """A message is refused by its prefix, before it is read."""
        if compressed:
            status = Status.UNIMPLEMENTED if self._compresses else Status.INTERNAL
            return Breach("sent a compressed message", status)
        text = f"sent a message of {length:,} bytes, over the limit of 1 MiB"
        return Breach(text, Status.RESOURCE_EXHAUSTED)

    def _take_data(self, body: bytes, flags: int, stream: int) -> None:
        if not stream or stream != self._stream or (flags & _PADDED and (not body or body[0] >= len(body))):
            raise _NotHttp2
        self.inbox += body[1 : len(body) - body[0]] if flags & _PADDED else body
        if flags & _END_STREAM:
            self._half_closed = True
            raise Closed
        self._unacknowledged += len(body)
        if self._unacknowledged > _OUR_WINDOW // 2:
            self.outgoing += b"".join(_window_update(each, self._unacknowledged) for each in (0, stream))
            self._unacknowledged = 0

    def _on_window_update(self, body: bytes, stream: int) -> None:
        if len(body) != 4 or stream not in (0, self._stream):
            raise _NotHttp2
        if stream:
            self._stream_room += int.from_bytes(body) & _31_BITS
        else:
            self._connection_room += int.from_bytes(body) & _31_BITS

    def _on_goaway(self, body: bytes, stream: int) -> None:
        """Without an error it only rules out further calls, as grpc-java's `shutdown` does. h2 would stop."""
        if len(body) < 8 or stream:
            raise _NotHttp2
        if int.from_bytes(body[4:8]) != ErrorCodes.NO_ERROR or not self._stream:
            raise Closed

    def _feed_h2(self, frame: bytes) -> None:
        window = self._http.remote_settings.initial_window_size
        try:
            for event in self._http.receive_data(frame):
                if isinstance(event, events.RequestReceived):
                    self._begin(event)
                elif isinstance(event, events.StreamEnded | events.StreamReset):
                    raise Closed
        except (H2Error, ValueError) as error:
            raise _NotHttp2 from error
        self._stream_room += self._http.remote_settings.initial_window_size - window
        self.outgoing += self._http.data_to_send()

    def _begin(self, request: events.RequestReceived) -> None:
        headers = dict(request.headers)
        if refusal := self._check(headers):
            self._refused[request.stream_id], breach = refusal
            raise breach
        self._stream = request.stream_id
        self._compresses = headers.get(b"grpc-encoding", b"identity") != b"identity"
        self._http.send_headers(self._stream, response_headers())

    def _check(self, headers: dict[bytes, bytes]) -> tuple[int, Breach] | None:
        """Why a call is refused, with the HTTP status for it."""
        if self._stream:
            return 200, Breach("opened a second stream", Status.FAILED_PRECONDITION)
        # Hand-written clients may send no content-type at all, which has always been accepted.
        if not headers.get(b"content-type", _GRPC).lower().startswith(_GRPC):
            return 415, Breach("sent a content-type other than application/grpc")
        if headers.get(b":method") != b"POST":
            return 405, Breach("used an HTTP method other than POST")
        if headers.get(b":path") != METHOD.encode():
            return 200, Breach(f"called something other than {METHOD}", Status.UNIMPLEMENTED)
        return None

    def _release(self) -> None:
        if (room := min(self._connection_room, self._stream_room)) <= 0:
            return
        data, self.held_back = self.held_back[:room], self.held_back[room:]
        size = len(data)
        self._connection_room -= size
        self._stream_room -= size
        if size <= _LARGEST_FRAME:
            self.outgoing += _frame(_DATA, self._stream, data)
        else:
            bodies = (data[start : start + _LARGEST_FRAME] for start in range(0, size, _LARGEST_FRAME))
            self.outgoing += b"".join(_frame(_DATA, self._stream, body) for body in bodies)


def _frame(kind: int, stream: int, body: bytes) -> bytes:
    return _HEAD.pack(len(body) << 8 | kind, 0, stream) + body


def _window_update(stream: int, room: int) -> bytes:
    return _frame(_WINDOW_UPDATE, stream, room.to_bytes(4))

"""The server's side of one gRPC call, as HTTP/2 frames in and out. It does no I/O.

`h2` keeps the connection: settings, headers, pings and endings. Data and its flow control are nearly all of
the frames, and are read and written here, since through `h2` they took a quarter of a round trip.
"""

import struct

from h2 import events
from h2.config import H2Configuration
from h2.connection import H2Connection
from h2.exceptions import H2Error
from h2.settings import SettingCodes

from arena_sdk.wire.codec import MAX_MESSAGE, METHOD

_GREETING = 24  # the bytes that a client sends before its first frame
_HEAD = struct.Struct(">IBI")  # length << 8 | kind, flags, stream
_DATA, _WINDOW_UPDATE = 0, 8
_END_STREAM, _PADDED = 1, 8
_31_BITS = 2**31 - 1
_LARGEST_FRAME = 2**14
_FIRST_WINDOW = 2**16 - 1
_OUR_WINDOW = 2**24
_PREFIX = 5  # before each message: a byte that flags compression, and four of length
_NOT_GRPC = "sent something that is not gRPC"


class Breach(Exception):
    """The bot broke the protocol. The message completes "The bot ..."."""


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
        self._stream = 0
        self._greeting_left = _GREETING
        self._unparsed = b""
        self._inbox = b""
        self._unacknowledged = 0
        self._connection_room = _FIRST_WINDOW
        self._stream_room = self._http.remote_settings.initial_window_size

    def send(self, message: bytes) -> None:
        self.held_back += b"\0" + len(message).to_bytes(4) + message
        self._release()

    def receive(self, data: bytes) -> int:
        """Take in bytes from the socket. Returns how many frames they completed."""
        if self._greeting_left:
            greeting, data = data[: self._greeting_left], data[self._greeting_left :]
            self._greeting_left -= len(greeting)
            self._feed_h2(greeting)
        data, start, frames = self._unparsed + data, 0, 0
        while len(data) - start >= _HEAD.size:
            word, flags, stream = _HEAD.unpack_from(data, start)
            length, kind, body = word >> 8, word & 0xFF, start + _HEAD.size
            if length > _LARGEST_FRAME:
                raise Breach(_NOT_GRPC)
            if (end := body + length) > len(data):
                break
            if kind == _DATA:
                self._take_data(data[body:end], flags, stream & _31_BITS)
            elif kind == _WINDOW_UPDATE:
                self._on_window_update(data[body:end], stream & _31_BITS)
            else:
                self._feed_h2(data[start:end])
            start, frames = end, frames + 1
        self._unparsed = data[start:]
        self._release()
        return frames

    def messages(self) -> list[bytes]:
        """The messages completed since the last call. One that is too large is refused by its prefix."""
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

    def _take_data(self, body: bytes, flags: int, stream: int) -> None:
        if not stream or stream != self._stream or (flags & _PADDED and (not body or body[0] >= len(body))):
            raise Breach(_NOT_GRPC)
        if flags & _END_STREAM:
            raise Closed
        self._inbox += body[1 : len(body) - body[0]] if flags & _PADDED else body
        self._unacknowledged += len(body)
        if self._unacknowledged > _OUR_WINDOW // 2:
            self.outgoing += b"".join(_window_update(each, self._unacknowledged) for each in (0, stream))
            self._unacknowledged = 0

    def _on_window_update(self, body: bytes, stream: int) -> None:
        if len(body) != 4 or stream not in (0, self._stream):
            raise Breach(_NOT_GRPC)
        if stream:
            self._stream_room += int.from_bytes(body) & _31_BITS
        else:
            self._connection_room += int.from_bytes(body) & _31_BITS

    def _feed_h2(self, frame: bytes) -> None:
        window = self._http.remote_settings.initial_window_size
        try:
            for event in self._http.receive_data(frame):
                if isinstance(event, events.RequestReceived):
                    self._begin(event)
                elif isinstance(event, events.StreamEnded | events.StreamReset | events.ConnectionTerminated):
                    raise Closed
        except (H2Error, ValueError) as error:
            raise Breach(_NOT_GRPC) from error
        self._stream_room += self._http.remote_settings.initial_window_size - window
        self.outgoing += self._http.data_to_send()

    def _begin(self, request: events.RequestReceived) -> None:
        if self._stream:
            raise Breach("opened a second stream")
        if (b":path", METHOD.encode()) not in request.headers:
            raise Breach(f"called something other than {METHOD}")
        self._stream = request.stream_id
        self._http.send_headers(self._stream, [(":status", "200"), ("content-type", "application/grpc")])

    def _release(self) -> None:
        while self.held_back and (room := min(self._connection_room, self._stream_room, _LARGEST_FRAME)) > 0:
            body, self.held_back = self.held_back[:room], self.held_back[room:]
            self._connection_room -= len(body)
            self._stream_room -= len(body)
            self.outgoing += _frame(_DATA, self._stream, body)


def _frame(kind: int, stream: int, body: bytes) -> bytes:
    return _HEAD.pack(len(body) << 8 | kind, 0, stream) + body


def _window_update(stream: int, room: int) -> bytes:
    return _frame(_WINDOW_UPDATE, stream, room.to_bytes(4))

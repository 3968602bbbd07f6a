"""Goes into the container of each bot that does without the SDK: just enough HTTP/2 to misbehave in."""

import os
import socket

DATA, HEADERS, SETTINGS, PING, CONTINUATION = 0, 1, 4, 6, 9
ACK, END_HEADERS = 1, 4
LARGEST_FRAME = 2**14
HELLO = b"\x0a\x02\x08\x01"

_REQUEST = {
    b":method": b"POST",
    b":scheme": b"http",
    b":authority": b"localhost",
    b":path": b"/arena.v1.Referee/Play",
    b"content-type": b"application/grpc",
}


def dial():
    line = socket.socket(socket.AF_UNIX)
    line.connect(os.environ["ARENA_REFEREE"].removeprefix("unix://"))
    return line


def frame(kind, payload=b"", stream=1, flags=0):
    return len(payload).to_bytes(3) + bytes([kind, flags]) + stream.to_bytes(4) + payload


def call(stream):
    block = b"".join(bytes([0, len(name), *name, len(value), *value]) for name, value in _REQUEST.items())
    return frame(HEADERS, block, stream, END_HEADERS)


def message(content, compressed=False):
    return bytes([compressed]) + len(content).to_bytes(4) + content


def greet(window=2**16):
    """`window` is how many bytes the referee may send."""
    settings = frame(SETTINGS, b"\0\4" + window.to_bytes(4), stream=0)
    line = dial()
    line.sendall(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + settings + call(1))
    line.sendall(frame(SETTINGS, stream=0, flags=ACK) * 2 + frame(DATA, message(HELLO)))
    return line


def asked():
    """The line, once the first turn has come, so that what follows falls in a game."""
    line = greet()
    while True:
        head = line.recv(9, socket.MSG_WAITALL)
        line.recv(int.from_bytes(head[:3]), socket.MSG_WAITALL)
        if head[3] == DATA:
            return line

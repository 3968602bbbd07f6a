"""How a call ends: gRPC's status codes, and the headers that carry them."""

from enum import IntEnum
from urllib.parse import quote

Headers = list[tuple[str, str]]

_UNQUOTED = bytes(range(0x20, 0x7F)).replace(b"%", b"")
_MAX_CHARACTERS = 500
"""Even with every character quoted, this stays within the 8 KiB of trailers that clients accept."""


class Status(IntEnum):
    OK = 0
    INVALID_ARGUMENT = 3
    DEADLINE_EXCEEDED = 4
    RESOURCE_EXHAUSTED = 8
    FAILED_PRECONDITION = 9
    ABORTED = 10
    UNIMPLEMENTED = 12
    INTERNAL = 13


def response_headers(http_status: int = 200) -> Headers:
    return [
        (":status", str(http_status)),
        ("content-type", "application/grpc"),
        ("grpc-accept-encoding", "identity"),
    ]


def trailers(status: Status, message: str) -> Headers:
    quoted = quote(message[:_MAX_CHARACTERS].strip(), safe=_UNQUOTED, errors="replace")
    return [("grpc-status", str(status.value)), *([("grpc-message", quoted)] if quoted else [])]

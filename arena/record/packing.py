"""A game's events as they are stored: a byte of the format's version, then deflated byte planes.

An event is four bytes (see `arena_sdk.engine.log`). All first bytes are stored together, then all second
bytes and so on, because like bytes compress far better side by side.
"""

import struct
import zlib
from collections.abc import Sequence

_VERSION = b"\x01"
_RAW_DEFLATE = -9  # no header, and the smallest window: a game is a few hundred bytes
_USUAL_SIZE = 1024


def pack_events(log: Sequence[int]) -> bytes:
    rows = struct.pack(f"<{len(log)}I", *log)
    deflate = zlib.compressobj(1, zlib.DEFLATED, _RAW_DEFLATE, 3)
    return _VERSION + deflate.compress(rows[0::4] + rows[1::4] + rows[2::4] + rows[3::4]) + deflate.flush()


def unpack_events(packed: bytes) -> tuple[int, ...]:
    """The inverse of `pack_events`. It raises ValueError for anything else."""
    planes = event_planes(packed)
    count = len(planes) // 4
    rows = bytearray(len(planes))
    for plane in range(4):
        rows[plane::4] = planes[plane * count : (plane + 1) * count]
    return struct.unpack(f"<{count}I", rows)


def event_planes(packed: bytes) -> bytes:
    """Four quarters: the events' kinds, seats, values and extras."""
    if packed[:1] != _VERSION:
        raise ValueError("the events are in an unknown format")
    try:
        planes = zlib.decompress(packed[1:], _RAW_DEFLATE, _USUAL_SIZE)
    except zlib.error as error:
        raise ValueError("the events are damaged") from error
    if len(planes) % 4:
        raise ValueError("the events are damaged")
    return planes

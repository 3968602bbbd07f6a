"""A record as the three columns that store it: its figures, its events, and its faults and notes."""

import json
import struct
import zlib
from functools import cache

from arena.record.game import Fault, Note, Record

_SANDBOXES = ("docker", "process")
_NO_WINNER = 255
_CHECKSUM_SIZE = 4
# The first byte of the figures holds these flags, and the number of seats below them.
_WIDE, _UNPLAYED, _PROCESS, _SEATS = 0x80, 0x40, 0x20, 0x1F


@cache
def _layout(head: int) -> struct.Struct:
    """Nearly every game fits the narrow layout, which is under a third of the wide one."""
    n = head & _SEATS
    rest = f"q{5 * n}q" if head & _WIDE else f"H{n}H{n}H{n}I{n}I{n}h"
    return struct.Struct(f"<BB{2 * n}B{rest}")


def to_columns(record: Record) -> tuple[bytes, bytes, bytes | None]:
    head = len(record.seating) | _PROCESS * _SANDBOXES.index(record.sandbox) | _UNPLAYED * (not record.played)
    values = (
        _NO_WINNER if record.winner is None else record.winner,
        *record.seating,
        *record.places,
        record.turns,
        *record.scores,
        *record.decisions,
        *record.thinking,
        *record.slowest,
        *record.luck,
    )
    try:
        figures = _layout(head).pack(head, *values)
    except struct.error:
        figures = _layout(head | _WIDE).pack(head | _WIDE, *values)
    remarks = None
    if record.faults or record.notes:
        remarks = zlib.compress(json.dumps([record.faults, record.notes]).encode())
    return figures + _checksum(figures, record.events, remarks), record.events, remarks


def _checksum(figures: bytes, events: bytes, remarks: bytes | None) -> bytes:
    """SQLite checks no content, and one wrong bit can turn a game into another that reads just as well."""
    return zlib.crc32(figures + events + (remarks or b"")).to_bytes(_CHECKSUM_SIZE, "little")


def from_columns(number: int, figures: bytes, events: bytes, remarks: bytes | None) -> Record:
    """The inverse of `to_columns`. It raises ValueError for anything else."""
    figures, checksum = figures[:-_CHECKSUM_SIZE], figures[-_CHECKSUM_SIZE:]
    if not figures or checksum != _checksum(figures, events, remarks):
        raise ValueError("the record is damaged")
    head, winner, *values = _layout(figures[0]).unpack(figures)
    faults, notes = json.loads(zlib.decompress(remarks)) if remarks else ((), ())
    seats = head & _SEATS
    turns = values.pop(2 * seats)
    seating, places, scores, decisions, thinking, slowest, luck = (
        tuple(values[start : start + seats]) for start in range(0, len(values), seats)
    )
    return Record(
        number=number,
        seating=seating,
        places=places,
        winner=None if winner == _NO_WINNER else winner,
        scores=scores,
        turns=turns,
        decisions=decisions,
        thinking=thinking,
        slowest=slowest,
        luck=luck,
        sandbox=_SANDBOXES[bool(head & _PROCESS)],
        events=events,
        faults=tuple(Fault(*fault) for fault in faults),
        notes=tuple(Note(*note) for note in notes),
        played=not head & _UNPLAYED,
    )

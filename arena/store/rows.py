"""A record as the three columns that store it: its figures, its events, and its faults and notes."""

import json
import struct
import zlib
from functools import cache

from arena.record.game import FIRST_LUCK_NETWORK, Fault, Note, Record
from arena_sdk.engine import log

_SANDBOXES = ("docker", "process")
_NO_WINNER = 255
_CHECKSUM_SIZE = 4
_FAULT_TYPES, _NOTE_TYPES = (tuple(kind.__annotations__.values()) for kind in (Fault, Note))
# The first byte of the figures holds these flags, and the number of seats below them.
_WIDE, _UNPLAYED, _PROCESS, _LATER_NETWORK, _SEATS = 0x80, 0x40, 0x20, 0x10, 0x0F


@cache
def _layout(head: int) -> struct.Struct:
    """Nearly every game fits the narrow layout, which is under a third of the wide one."""
    n = head & _SEATS
    rest = f"q{5 * n}q" if head & _WIDE else f"H{n}H{n}H{n}I{n}I{n}h"
    return struct.Struct(f"<BB{2 * n}B{rest}" + "H" * bool(head & _LATER_NETWORK))


def to_columns(record: Record) -> tuple[bytes, bytes, bytes | None]:
    head = len(record.seating) | _PROCESS * _SANDBOXES.index(record.sandbox) | _UNPLAYED * (not record.played)
    network = () if record.luck_network == FIRST_LUCK_NETWORK else (record.luck_network,)
    head |= _LATER_NETWORK * len(network)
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
        *network,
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
    try:
        head, winner, *values = _layout(figures[0]).unpack(figures)
        faults, notes = json.loads(zlib.decompress(remarks)) if remarks else ((), ())
    except (struct.error, zlib.error) as error:
        raise ValueError("the record is damaged") from error
    seats = head & _SEATS
    network = values.pop() if head & _LATER_NETWORK else FIRST_LUCK_NETWORK
    turns = values.pop(2 * seats)
    seating, places, scores, decisions, thinking, slowest, luck = (
        tuple(values[start : start + seats]) for start in range(0, len(values), seats)
    )
    record = Record(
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
        luck_network=network,
    )
    if not _is_well_formed(record):
        raise ValueError("the record is damaged")
    return record


def _is_well_formed(record: Record) -> bool:
    """Whether it can be shown and added up. Only `verify` finds out whether it is true."""
    seats = range(len(record.seating))
    return (
        sorted(record.seating) == list(seats)
        and (record.winner is None or record.winner in seats)
        and min(record.places) == 1
        and all(
            fault.seat in seats and fault.kind in log.FAULTS and tuple(map(type, fault)) == _FAULT_TYPES
            for fault in record.faults
        )
        and all(note.seat in seats and tuple(map(type, note)) == _NOTE_TYPES for note in record.notes)
    )

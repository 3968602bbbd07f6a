"""What happened in a game, as 32-bit events, and how much of it each seat may see.

An event is `kind | seat << 8 | value << 16 | extra << 24`. This form is sent to bots and is stored, so a
number here never changes its meaning. `proto/arena/v1/arena.proto` explains each kind.
"""

import struct
from collections.abc import Callable, Sequence

from arena_sdk.engine.moves import MAX_SEATS

ROUND = 1
CUT = 2
DEAL = 3
FLIP = 4
COLOR = 5
PLAY = 6
DRAW = 7
NOTHING = 8
PASS = 9
TAKE = 10
SKIP = 11
REVERSE = 12
ACCEPT = 13
CHALLENGE = 14
SEE = 15
MISSED = 16
GIVE = 17
TARGET = 18
SWAP = 19
ROTATE = 20
MIX = 21
HAND = 22
PEEK = 23
REFILL = 24
FAULT = 25
FORFEIT = 26
OUT = 27
BLOCKED = 28
SCORE = 29

# The extra byte of PLAY: the colour named, and two flags.
NAMED, CALLED, JUMPED = 7, 8, 16

# The extra byte of TAKE: why the card had to be taken.
FOR_CARD, FOR_CHALLENGE, FOR_MISSED_UNO, FOR_FAULT = 1, 2, 3, 4

FAULTS = ("illegal", "timeout", "crash")
"""The value of FAULT is a position here, from 1."""

_PRIVATE = frozenset({DEAL, DRAW, TAKE, SEE, GIVE, HAND})


def event(kind: int, seat: int = 0, value: int = 0, extra: int = 0) -> int:
    return kind | seat << 8 | value << 16 | extra << 24


def parts(packed: int) -> tuple[int, int, int, int]:
    """The kind, seat, value and extra."""
    return packed & 0xFF, packed >> 8 & 0xFF, packed >> 16 & 0xFF, packed >> 24


def as_seen(packed: int, viewer: int) -> int | None:
    """An event as `viewer` sees it: whole, with its card hidden, or not at all.

    This is the only rule of who sees what. Nobody sees another's `pass`, since it would show that they
    held a playable card.
    """
    kind, seat, _, extra = parts(packed)
    if seat == viewer or (kind == GIVE and extra == viewer):
        return packed
    if kind == PASS:
        return None
    return event(kind, seat, 0, extra) if kind in _PRIVATE else packed


class _Sight(dict[int, bytes]):
    """Remembers `as_seen` for one seat, in the form that is sent."""

    def __init__(self, viewer: int) -> None:
        self.viewer = viewer

    def __missing__(self, packed: int) -> bytes:
        seen = as_seen(packed, self.viewer)
        self[packed] = sent = b"" if seen is None else seen.to_bytes(4, "little")
        return sent


SIGHT: Sequence[Callable[[int], bytes]] = [_Sight(seat).__getitem__ for seat in range(MAX_SEATS)]


_KINDS = bytes(range(ROUND, SCORE + 1))


def unpack(sent: bytes) -> tuple[int, ...]:
    """The events that a seat was sent, without any whose kind was added by a later release."""
    events = struct.unpack(f"<{len(sent) // 4}I", sent)
    if sent[::4].strip(_KINDS):
        return tuple([each for each in events if each & 0xFF in _KINDS])
    return events

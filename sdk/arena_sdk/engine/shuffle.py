"""Shuffles that follow from a secret key, and are the same in every version of Python."""

import struct
from collections.abc import Iterable
from hashlib import shake_128


def shuffled(cards: Iterable[int], key: bytes, serial: int) -> bytes:
    """The `serial`th shuffle under `key`.

    Each card is sorted by 48 random bits. They are laid out as a positive float with the card in its
    lowest byte, since floats sort several times faster than pairs do.
    """
    deck = bytes(cards)
    layout = f"<{len(deck)}d"
    floats = bytearray(shake_128(b"%d %b" % (serial, key)).digest(8 * len(deck)))
    floats[0::8] = deck
    floats[7::8] = b"\x40" * len(deck)
    return struct.pack(layout, *sorted(struct.unpack(layout, floats)))[0::8]

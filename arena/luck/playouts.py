"""Plays two-seat positions on, by a few sound habits, until a seat must draw or has gone out.

All the positions move together, so a set of faces is a 64-bit word with 16 bits for each colour. Bits 0 to 12
are the ranks. Bit 14 is set in as many colours as there are wilds, and bit 15 counts Wild Draw Fours alike.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.luck.draws import LENGTH, WILDS, Counts, Flags, Positions
from arena_sdk.engine import DRAW_TWO, SKIP

Faces = NDArray[Any]
"""Of `uint64`, which numpy's type hints lose at every shift."""

_MOST_PLAYS = 14
EACH_COLOR = 0x0001_0001_0001_0001
NUMBERS, COLORED = (np.uint64(EACH_COLOR * ((1 << ranks) - 1)) for ranks in (SKIP, LENGTH))
ACTIONS = COLORED ^ NUMBERS
OF_COLOR = np.array([((1 << LENGTH) - 1) << 16 * color for color in range(4)], dtype=np.uint64)
_WILD, _FOUR = range(WILDS.start, WILDS.stop)
_FOURS = np.uint64(EACH_COLOR << _FOUR)
_OF_RANK = np.array([EACH_COLOR << rank if rank < LENGTH else 0 for rank in range(16)], dtype=np.uint64)
_FITTING = (OF_COLOR[:, None] | _OF_RANK).ravel()
"""By 16 * colour + rank."""
_BIT_COUNTS = np.array([mask.bit_count() for mask in range(1 << LENGTH)], dtype=np.int8)


class Duels(NamedTuple):
    """One entry for each position."""

    mover: Faces
    waiter: Faces
    twice: Faces
    """The coloured faces of which one of the two holds both copies."""
    fitting: Faces
    """The coloured faces that may be played."""
    mover_size: Counts
    waiter_size: Counts
    """A size may count cards that are not known yet. They are never played."""
    drawer_moves: Flags

    def only(self, chosen: Positions) -> "Duels":
        fields: list[Any] = [field.take(chosen, mode="wrap") for field in self]  # "wrap" is quickest
        return Duels(*fields)

    def passed(self, where: Flags) -> "Duels":
        """With the turn passed on, in some of the positions."""
        hands, sizes = (self.mover ^ self.waiter) * where, (self.mover_size ^ self.waiter_size) * where
        return Duels(
            *(self.mover ^ hands, self.waiter ^ hands, self.twice, self.fitting),
            *(self.mover_size ^ sizes, self.waiter_size ^ sizes, self.drawer_moves ^ where),
        )


def faces(cards: Counts, copies: int = 1) -> Faces:
    """Of each set of cards, the coloured faces that it has so many times, and its wilds."""
    least = np.full((4, 16), copies, dtype=np.int8)
    least[:, LENGTH], least[:, WILDS] = 127, np.arange(1, 5)[:, None]
    return np.packbits(cards.reshape(-1, 64) >= least.ravel(), axis=None, bitorder="little").view("<u8")


def lengths(hands: Faces) -> Counts:
    """By colour, how many faces."""
    return _BIT_COUNTS.take((hands & COLORED).view(np.uint16).reshape(-1, 4).T, mode="wrap")


def lowest(cards: Faces) -> Faces:
    return cards & -cards


def play_on(duels: Duels, met: Faces | None = None) -> Duels:
    """Where each position ends. `met` gains the faces that would have fitted at some turn of the drawer."""
    ended, places = [], []
    place = np.arange(len(duels.mover))
    for _ in range(_MOST_PLAYS):
        if met is not None:
            met[place] |= duels.fitting * duels.drawer_moves
        choices = _choices(duels)
        goes_on = (choices != 0) & (duels.waiter_size > 0)
        stopped, going = np.flatnonzero(~goes_on), np.flatnonzero(goes_on)
        ended.append(duels.only(stopped))
        places.append(place.take(stopped))
        duels, place = _play(duels.only(going), choices.take(going)), place.take(going)
        if not len(place):
            break
    ended_as = np.concatenate([*places, place])
    order = np.empty_like(ended_as)
    order[ended_as] = np.arange(len(order))
    return Duels(*map(np.concatenate, zip(*ended, duels, strict=True))).only(order)


def spares_a_wild(hand: Faces, rival_size: Counts) -> Flags:
    """Whether a seat with no other play would rather play a wild card than draw."""
    by_color = lengths(hand)
    longest = by_color.max(axis=0)
    return np.asarray((longest >= 3) | (longest == by_color.sum(axis=0, dtype=np.int8)) | (rival_size == 1))


def _choices(duels: Duels) -> Faces:
    choices = duels.mover & duels.fitting
    stuck = np.flatnonzero((choices == 0) & (duels.mover & ~COLORED != 0))
    hand, rival_size = duels.mover.take(stuck), duels.waiter_size.take(stuck)
    wilds = hand & ~COLORED
    wilds = _preferring(wilds & ~(wilds >> 16), np.where(rival_size <= 2, _FOURS, ~_FOURS))
    choices[stuck] = wilds * spares_a_wild(hand, rival_size)
    return choices


def _play(duels: Duels, card: Faces) -> Duels:
    several = np.flatnonzero(card & card - 1 != 0)
    card[several] = _best(
        *(field.take(several) for field in (card, duels.mover, duels.twice, duels.waiter_size))
    )
    top = ((card.astype(np.float32).view(np.int32) >> 23) - 127).astype(np.int8)  # which bit it is
    rank = top & 15
    wild = np.flatnonzero(rank >= _WILD)
    top[wild] = 16 * lengths(duels.mover.take(wild)).argmax(axis=0) + _WILD
    copy = card & duels.twice
    after = Duels(
        *(duels.mover ^ card ^ copy, duels.waiter, duels.twice ^ copy, _FITTING.take(top, mode="wrap")),
        duels.mover_size - 1,
        duels.waiter_size + np.int8(2) * (rank == DRAW_TWO) + np.int8(4) * (rank == _FOUR),
        duels.drawer_moves,
    )
    return after.passed((rank < SKIP) | (rank == _WILD))


def _best(choices: Faces, hand: Faces, twice: Faces, rival_size: Counts) -> Faces:
    """An action card that another can follow, or that stops a seat on UNO. Else a number.

    Of those, the last of its colour, and then one that is no bridge to another colour.
    """
    hand = hand & COLORED
    opposite = hand << 32 | hand >> 32
    either = hand | opposite
    no_bridge = ~(opposite | either << 16 | either >> 48)
    colors = hand.view(np.uint16)
    alone = (np.uint16(0xFFFF) * (colors & (colors - 1 | twice.view(np.uint16)) == 0)).view(np.uint64)
    urgent = ACTIONS & no_bridge & ~alone | ACTIONS * (rival_size == 1)
    for preferred in (urgent, NUMBERS, alone, no_bridge):
        choices = _preferring(choices, preferred)
    return lowest(choices)


def _preferring(choices: Faces, preferred: Faces | np.uint64) -> Faces:
    kept = choices & preferred
    return np.asarray(kept | choices * (kept == 0))

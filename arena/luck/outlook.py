"""At two seats, how the next few turns would go after each card that the pile could give.

Which cards are tried depends only on the position, never on the card that really came.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.luck.draws import WILDS, Counts, Draws, sizes
from arena.luck.playouts import (
    ACTIONS,
    COLORED,
    EACH_COLOR,
    NUMBERS,
    OF_COLOR,
    Duels,
    Faces,
    faces,
    lengths,
    lowest,
    play_on,
    spares_a_wild,
)
from arena_sdk.engine import log

_LARGEST_HAND, _LARGEST_PAIR = 8, 14
"""Cards are not tried in a larger hand, or with more cards in both: it would take long, and tell little."""
_LARGEST_COUNTED = 60
"""So that a size still fits a byte after any penalties."""
_FIRST_WILDS = np.uint64(3 << WILDS.start)


class Outlook(NamedTuple):
    """The last index of each array is the draw."""

    blank: Counts
    """The traits of the position at which play stops, if the card is one that is never played."""
    color: Counts
    """For each colour, whether it is current there."""
    surprise: NDArray[np.int16]
    """Those traits after the real card, less their mean over the pile, times the pile's size."""


def look_ahead(draws: Draws, odd: Counts) -> Outlook:
    """`odd` is each card times the pile's size, less the pile."""
    start, to_come = _start(draws)
    met = np.zeros_like(start.mover)
    blank = play_on(start.passed(start.drawer_moves), met)
    wilds = _FIRST_WILDS * spares_a_wild(start.mover, start.waiter_size)
    at_once = (start.fitting | wilds) * (draws.kind == log.DRAW)

    # A card that fits at none of the drawer's turns counts as a blank. Of numbers that match nothing, one
    # stands for all of its colour.
    alike = NUMBERS & ~_with_ranks((start.mover | start.waiter | faces(draws.top)) & COLORED)
    distinct = faces(draws.pile) & ~alike | _with_ranks(lowest(alike))
    small = (start.mover_size <= _LARGEST_HAND) & (start.waiter_size <= _LARGEST_PAIR - start.mover_size)
    foreseeable = small & (draws.kind != log.FLIP) & (to_come == 0)
    chosen = (met | at_once | _FIRST_WILDS) & distinct * foreseeable
    cells = np.flatnonzero(_flags(chosen))
    row, card = cells >> 6, np.uint64(1) << (cells & 63).view(np.uint64)
    pooled = np.einsum("dr,dr->d", odd.reshape(-1, 16), _flags(alike).view(np.int8).reshape(-1, 16))
    weight = np.where(card & alike.take(row) != 0, pooled.take(cells >> 4), odd.take(cells)).astype(np.int16)

    before = _traits(blank)
    after = _traits(play_on(_holding(start.only(row), card, card & at_once.take(row) != 0)))
    tried = np.flatnonzero(chosen)
    firsts = row.searchsorted(tried)
    surprise = np.zeros(before.shape, dtype=np.int16)
    surprise[:, tried] = np.add.reduceat(after * weight, firsts, axis=1, dtype=np.int16)
    surprise[:, tried] -= before[:, tried] * np.add.reduceat(weight, firsts, dtype=np.int16)
    color = blank.fitting & OF_COLOR[:, None] == OF_COLOR[:, None]
    return Outlook(before, color.view(np.int8), surprise)


def _start(draws: Draws) -> tuple[Duels, Counts]:
    """The position with the drawer to move and its new cards unknown, and how many follow this one."""
    rows = np.arange(len(draws.at))
    own, rival = (draws.seat, rows), (1 - draws.seat, rows)
    held, hands = sizes(draws.hands), faces(draws.hands).reshape(2, -1)
    twice = np.bitwise_or(*faces(draws.hands, 2).reshape(2, -1)) & COLORED
    color = OF_COLOR.take((draws.color - 1) & 3) * (draws.color > 0)
    fitting = color | _with_ranks(faces(draws.top) & COLORED)
    four = draws.top[:, 0, WILDS.stop - 1] > 0
    owed = 2 + 2 * four + 2 * (four & (draws.reason == log.FOR_CHALLENGE) & ~draws.acted_last)
    to_come = ((owed - 1 - draws.earlier).clip(min=0) * (draws.kind == log.TAKE)).astype(np.int8)
    held = held.clip(max=_LARGEST_COUNTED)
    drawer = np.ones(len(rows), dtype=np.bool_)
    return Duels(
        hands[own], hands[rival], twice, fitting, held[own] + 1 + to_come, held[rival], drawer
    ), to_come


def _holding(duels: Duels, card: Faces, at_once: NDArray[np.bool_]) -> Duels:
    """The drawer has `card` too. It plays just that one `at_once`, or else its turn is over."""
    wilds_before = duels.mover & (card & _FIRST_WILDS) * EACH_COLOR
    return duels._replace(
        mover=duels.mover | card | wilds_before << 16,
        twice=duels.twice | duels.mover & card & COLORED,
        fitting=np.where(at_once, card & COLORED, duels.fitting),
    ).passed(~at_once)


def _traits(duels: Duels) -> Counts:
    can_follow = duels.waiter & duels.fitting != 0
    stuck = duels.drawer_moves
    own, rival, _, _, own_size, rival_size, _ = duels.passed(~stuck)
    traits = [stuck, can_follow & stuck, can_follow & ~stuck]
    for hand, size in ((own, own_size), (rival, rival_size)):
        wilds = hand & ~COLORED
        traits += [size == 1, size <= 2, size.clip(max=10), wilds != 0, wilds & wilds - 1 != 0]
        traits += [lengths(hand & ACTIONS).sum(axis=0, dtype=np.int8), _colors_held(hand)]
    out = np.stack([own_size == 0, rival_size == 0])
    return np.concatenate([np.array(traits, dtype=np.int8) * ~out.any(axis=0), out * np.int8(8)])


def _colors_held(hands: Faces) -> Counts:
    held = ((hands & COLORED).view(np.uint16) != 0).view(np.uint32)
    return np.asarray(held * np.uint32(0x01010101) >> 24, dtype=np.int8)  # adds the four bytes


def _with_ranks(cards: Faces) -> Faces:
    """Every face that has the rank of one of these."""
    cards = cards | cards << 32 | cards >> 32
    return np.asarray(cards | cards << 16 | cards >> 48)


def _flags(cards: Faces) -> NDArray[np.bool_]:
    return np.unpackbits(cards.view(np.uint8), bitorder="little").view(np.bool_)

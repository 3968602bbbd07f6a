"""Describes each draw for the card values: the situation, and how the card differs from an average one."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.worker.luck.draws import BY_COLOR, BY_RANK, SIZE, WILDS, Counts, Draws, Positions
from arena_sdk.engine import log

_MOST = 20
"""Larger counts tell nothing more, and the values were not fitted to any."""
_SMALL_HANDS = np.array([1, 2, 3, 5], dtype=np.int8)[:, None]


class Described(NamedTuple):
    """Both arrays have a column for each draw."""

    situation: Counts
    surprise: NDArray[np.int16]
    """The card's traits less their mean over the pile, times `pile`. Over the pile it sums to zero."""
    pile: Counts


def describe(draws: Draws) -> Described:
    rows = np.arange(len(draws.at))
    seats = draws.hands.shape[1]
    hands = draws.hands.reshape(-1, SIZE + 1)
    own = hands.take(rows * seats + draws.seat, axis=0)
    rival = hands.take(rows * seats + _rival(draws), axis=0)
    order = _color_order(own, rival, draws)
    pile = draws.pile[:, SIZE]
    own, rival, top, odd = (
        _columns(cards, order) for cards in (own, rival, draws.top, draws.card * pile[:, None] - draws.pile)
    )
    situation = [
        *_hand(own, top),
        *_hand(rival, top),
        top[1:4],
        top[WILDS],
        [draws.kind == log.DEAL, draws.kind == log.TAKE, np.full_like(pile, seats - 2)],
    ]
    links = [(odd[BY_RANK] * (cards[BY_RANK] > 0)).sum(axis=0, dtype=np.int16) for cards in (top, own, rival)]
    surprise = np.concatenate([odd[BY_COLOR], odd[WILDS], links], dtype=np.int16)
    return Described(np.minimum(np.concatenate(situation, dtype=np.int8), _MOST), surprise, pile)


def _rival(draws: Draws) -> Positions:
    """The other seat that is nearest to going out."""
    sizes = draws.hands[:, :, SIZE].astype(np.int16)
    sizes[sizes == 0] = 255
    sizes[np.arange(len(sizes)), draws.seat] = 256
    return np.asarray(sizes.argmin(axis=1))


def _color_order(own: Counts, rival: Counts, draws: Draws) -> Positions:
    """The colour in force, then the drawer's longest, then the rival's. Their names do not matter."""
    lengths = [
        _color_words(cards) * np.uint32(0x01010101) >> 24 for cards in (own, rival)
    ]  # sums the 4 bytes
    weight = (draws.color[:, None] == np.arange(1, 5)) << 16 | lengths[0] << 8 | lengths[1]
    return np.argsort(-weight, axis=1, kind="stable")


def _color_words(cards: Counts) -> NDArray[np.uint32]:
    return cards.view(np.uint32)[:, :4]


def _columns(cards: Counts, order: Positions) -> Counts:
    """A column for each draw, since numpy is slow along short rows, and the colours put in `order`."""
    ordered = cards.copy()
    _color_words(ordered)[:] = cards.view(np.uint32).take(order + 8 * np.arange(len(cards))[:, None])
    return np.ascontiguousarray(ordered.T)


def _hand(cards: Counts, top: Counts) -> list[NDArray[np.generic]]:
    matches_by_rank = (cards[BY_RANK] * top[BY_RANK]).sum(axis=0, keepdims=True, dtype=np.int8)
    holds_color = cards[BY_COLOR].reshape(4, 4, -1).any(axis=1)
    return [cards[BY_COLOR], cards[WILDS.start :], cards[SIZE] <= _SMALL_HANDS, matches_by_rank, holds_color]

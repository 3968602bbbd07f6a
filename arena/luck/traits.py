"""Describes each draw for the card values: the situation, and how the card differs from an average one."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.luck.draws import LENGTH, RANKS, WILDS, Counts, Draws, Positions, sizes
from arena_sdk.engine import SKIP, log

MOST = 20
"""Larger counts tell nothing more, and the values were not fitted to any."""
_SMALL_HANDS = np.array([1, 2, 3, 5], dtype=np.int8)[:, None]
_ACTIONS = slice(SKIP, RANKS.stop)


class Described(NamedTuple):
    """Each array has a column for each draw."""

    situation: Counts
    surprise: Counts
    """The card's traits less their mean over the pile, times `pile`. Over the pile it sums to zero."""
    pile: Counts


def describe(draws: Draws) -> Described:
    count = len(draws.at)
    rows, hands = np.arange(count), draws.hands.reshape(-1, 4, 16)
    own, rival = (
        hands.take(seat * count + rows, axis=0) for seat in (draws.seat.astype(np.intp), _rival(draws))
    )
    order = _color_order(own, rival, draws) + 4 * rows[:, None]
    pile = sizes(draws.pile)
    own, rival, top, card, others = (
        _columns(cards, order) for cards in (own, rival, draws.top, draws.card, draws.pile)
    )
    top_rank, own_ranks, rival_ranks = (_colors_by_rank(cards).clip(max=1) for cards in (top, own, rival))
    situation: list[Any] = [
        *_hand(own, top_rank, rival_ranks),
        *_hand(rival, top_rank, own_ranks),
        top[0, _ACTIONS],
        top[0, WILDS],
        [draws.kind == kind for kind in (log.DEAL, log.FLIP, log.TAKE)],
        [draws.reason == log.FOR_CHALLENGE, draws.acted_last],
        [draws.earlier.clip(max=MOST) * (draws.kind == log.TAKE)],
    ]
    odd = card * pile - others
    links = [_of_ranks(odd, ranks) for ranks in (top_rank, own_ranks, rival_ranks)]
    return Described(
        np.minimum(np.concatenate(situation, dtype=np.int8), MOST),
        np.concatenate([*odd[:, SKIP : LENGTH + 1], odd[0, WILDS], *links]),
        pile,
    )


def _rival(draws: Draws) -> Positions:
    """The other seat that is nearest to going out."""
    held = sizes(draws.hands).astype(np.int16)
    held[held == 0] = 255
    held[draws.seat, np.arange(len(draws.seat))] = 256
    return np.asarray(held.argmin(axis=0))


def _color_order(own: Counts, rival: Counts, draws: Draws) -> Positions:
    """The current colour, then the drawer's longest, then the rival's. Their names do not matter."""
    in_force = draws.color[:, None] == np.arange(1, 5)
    weight = in_force << 16 | own[:, :, LENGTH].astype(np.intp) << 8 | rival[:, :, LENGTH]
    return np.argsort(-weight, axis=1, kind="stable")


def _columns(cards: Counts, order: Positions) -> Counts:
    """The colours put in `order`, and a column for each draw, since numpy is slow along short rows."""
    return np.ascontiguousarray(cards.reshape(-1, 16).take(order, axis=0).transpose(1, 2, 0))


def _colors_by_rank(cards: Counts) -> Counts:
    """In how many colours the cards have each rank."""
    return np.asarray((cards[:, RANKS] > 0).sum(axis=0, dtype=np.int8))


def _of_ranks(cards: Counts, ranks: Counts) -> Counts:
    """By colour, the cards that have one of `ranks`."""
    return np.asarray((cards[:, RANKS] * ranks).sum(axis=1, dtype=np.int8))


def _hand(cards: Counts, top_rank: Counts, others_ranks: Counts) -> list[NDArray[Any]]:
    lengths, wilds = cards[:, LENGTH], cards[0, WILDS]
    size = lengths.sum(axis=0, dtype=np.int8) + wilds[0] + wilds[1]
    paired_ranks = (_colors_by_rank(cards) > 1).view(np.int8)
    return [
        *cards[:, _ACTIONS],
        *(lengths, lengths > 0, wilds, wilds[:1] + wilds[1:] > 0),
        *(size[None], size <= _SMALL_HANDS),
        *(_of_ranks(cards, ranks) for ranks in (top_rank, others_ranks, paired_ranks)),
    ]

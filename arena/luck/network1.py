"""Network 1, which older games name. It must go on giving exactly the luck that they store.

It sees the drawer and the closest opponent. What the drawer gains, the other seats lose equally.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.luck.draws import LENGTH, RANKS, WILDS, Counts, Draws, Positions, columns, sizes
from arena.luck.layers import MOST, ONE, DenseLayer, forward
from arena.record.game import LUCK_SCALE
from arena_sdk.engine import SKIP, Rules, log

_WORTH = 0.05
"""What an output of 1.0 is worth, in wins."""
_SMALL_HANDS = np.array([1, 2, 3, 5], dtype=np.int8)[:, None]
_ACTIONS = slice(SKIP, RANKS.stop)


@dataclass(frozen=True)
class Network1:
    layers: tuple[DenseLayer, ...]
    """The last layer's first output is the drawer's log odds to win, and the others are the traits' worth."""

    @classmethod
    def read(cls, file: Path, kind: str) -> "Network1":
        layers = json.loads(file.read_bytes())[kind]
        return cls(tuple(DenseLayer(*(np.array(part, np.float32) for part in layer)) for layer in layers))

    def luck(self, batches: Iterable[Draws], ends: Positions, rules: Rules, seats: int) -> NDArray[np.int64]:
        gains = np.zeros((len(ends), seats))
        for draws in batches:
            game = ends.searchsorted(draws.at, side="right")
            np.add.at(gains.reshape(-1), game * seats + draws.seat, self._gains(_describe(draws)))
        parts = np.rint(gains * LUCK_SCALE / (seats - 1)).astype(np.int64)
        return np.asarray(seats * parts - parts.sum(axis=1, keepdims=True))

    def _gains(self, draws: "_Described") -> NDArray[np.float64]:
        """How far each card raised its drawer's chance to win."""
        outputs = forward(self.layers, draws.situation)
        gain: NDArray[np.float64] = np.einsum("td,td->d", outputs[1:], draws.surprise, dtype=np.float64)
        log_odds = outputs[0] / ONE
        # Its square is near 4p(1 - p): cards matter most in an even game.
        root = 8 / (8 + log_odds * log_odds)
        return np.asarray(gain * (root * root) / draws.pile * (_WORTH / ONE))


class _Described(NamedTuple):
    """Each array has a column for each draw."""

    situation: Counts
    surprise: Counts
    """The card's traits less their mean over the pile, times `pile`. Over the pile it sums to zero."""
    pile: Counts


def _describe(draws: Draws) -> _Described:
    count = len(draws.at)
    rows, hands = np.arange(count), draws.hands.reshape(-1, 4, 16)
    own, rival = (
        hands.take(seat * count + rows, axis=0) for seat in (draws.seat.astype(np.intp), _rival(draws))
    )
    order = _color_order(own, rival, draws)
    pile = sizes(draws.pile)
    own, rival, top, card, others = (
        columns(cards, order) for cards in (own, rival, draws.top, draws.card, draws.pile)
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
    return _Described(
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

"""Finds the cards that came from a well-shuffled pile, and how things stood just before each.

Nothing here may look past the draw that it describes, or luck would no longer have a mean of zero.

A set of cards is 32 one-byte counts. They are added eight at a time, as 64-bit words, which makes running
sums over a whole batch of games cheap. The sums overflow, but the difference of two is exact.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena_sdk.engine import log
from arena_sdk.engine.cards import CARDS, COLOR_OF, RANK_OF, SKIP, WILD, WILD_FOUR
from arena_sdk.engine.rules import Rules

Counts = NDArray[np.int8]
Bytes = NDArray[np.uint8]
Positions = NDArray[np.intp]
Words = NDArray[np.int64]

BY_COLOR = slice(0, 16)
"""For each colour: its numbers, Skips, Reverses and Draw Twos."""
BY_RANK = slice(16, 29)
WILDS = slice(29, 31)
"""Wilds and extra cards, then Wild Draw Fours."""
SIZE = 31


def _single_cards() -> Counts:
    counts = np.zeros((256, SIZE + 1), dtype=np.int8)
    for code in CARDS:
        counts[code, SIZE] = 1
        if code >= WILD:
            counts[code, WILDS.start + (code == WILD_FOUR)] = 1
        else:
            counts[code, 4 * (COLOR_OF[code] - 1) + max(RANK_OF[code] - SKIP + 1, 0)] = 1
            counts[code, BY_RANK.start + RANK_OF[code]] = 1
    return counts


_SINGLE = _single_cards().view(np.int64)
_COLOR_OF = np.array(COLOR_OF + (0,) * (256 - len(COLOR_OF)), dtype=np.uint8)


class Draws(NamedTuple):
    """One row for each card. All but `card` was settled before it was drawn."""

    at: Positions
    """Its place among the events."""
    kind: Bytes
    seat: Bytes
    card: Counts
    pile: Counts
    """The cards that it could have been, each as likely as any other."""
    hands: Counts
    """By seat."""
    top: Counts
    color: Bytes
    """0 during the deal."""


def find_draws(events: NDArray[np.uint32], rules: Rules, seats: int) -> Draws:
    """`events` are those of whole rounds, one after another."""
    rounds = _Rounds(events)
    at = np.flatnonzero(rounds.of(log.DEAL, log.DRAW, log.TAKE) & rounds.shuffled(rules))
    return Draws(
        at=at,
        kind=rounds.kind[at],
        seat=rounds.seat[at],
        card=rounds.cards.take(at, axis=0).view(np.int8),
        pile=rounds.piles(at, rules).view(np.int8),
        hands=rounds.hands(at, seats).view(np.int8),
        top=rounds.cards.take(rounds.top[at], axis=0).view(np.int8),
        color=rounds.colors(at),
    )


class _Rounds:
    def __init__(self, events: NDArray[np.uint32]) -> None:
        self.kind, self.seat, self.value, self.extra = events.view(np.uint8).reshape(-1, 4).T.copy()
        self.cards = _SINGLE.take(self.value, axis=0)
        """Each event's value, read as a card whether it is one or not. That of ROUND is no card."""
        self.index = np.arange(len(events))
        self.start = self.latest(self.of(log.ROUND))
        self.top = self.latest(self.of(log.ROUND, log.FLIP, log.PLAY))

    def of(self, kind: int, *kinds: int) -> NDArray[np.bool_]:
        found: NDArray[np.bool_] = self.kind == kind
        for other in kinds:
            found |= self.kind == other
        return found

    def latest(self, chosen: NDArray[np.bool_]) -> Positions:
        """For each event, where the last chosen one up to it is."""
        return np.maximum.accumulate(self.index * chosen)

    def shuffled(self, rules: Rules) -> NDArray[np.bool_]:
        """A forfeited hand goes under the pile, and turned-over discards are in an order that bots chose."""
        spoilt = self.of(log.FORFEIT) if rules.refill == "shuffle" else self.of(log.FORFEIT, log.REFILL)
        return self.latest(spoilt) <= self.start

    def piles(self, at: Positions, rules: Rules) -> Words:
        """The deck, less all that has left the pile, plus all that was under the top at the last refill."""
        stays_turned = self.of(log.FLIP) & (self.value != WILD_FOUR)
        left = _running(
            _SINGLE.take(self.value * (self.of(log.DEAL, log.DRAW, log.TAKE) | stays_turned), axis=0)
        )
        covered = self.value[np.roll(self.top, 1)] * self.of(log.PLAY)
        discarded = _running(_SINGLE.take(covered, axis=0))
        start, refill = self.start[at], self.latest(self.of(log.ROUND, log.REFILL))[at]
        deck: Words = _SINGLE[list(rules.deck_codes)].sum(axis=0)
        return deck - _between(left, start, at) + _between(discarded, start, refill)

    def hands(self, at: Positions, seats: int) -> Words:
        gain = self.of(log.DEAL, log.DRAW, log.TAKE, log.HAND).astype(np.int64) - self.of(log.PLAY, log.GIVE)
        moved = self.cards * gain[:, None]
        gifts = np.flatnonzero(self.of(log.GIVE))
        all_replaced, swap = self.of(log.ROUND, log.ROTATE, log.MIX), self.of(log.SWAP)
        hands = []
        for seat in range(seats):
            changes = moved * (self.seat == seat)[:, None]
            received = gifts[self.extra[gifts] == seat]
            changes[received] = self.cards[received]
            emptied = self.latest(all_replaced | (swap & ((self.seat == seat) | (self.value == seat))))
            hands.append(_between(_running(changes), emptied[at], at))
        return np.stack(hands, axis=1)

    def colors(self, at: Positions) -> Bytes:
        named = np.where(self.of(log.COLOR), self.value, self.extra & log.NAMED)
        color = np.where(named > 0, named, _COLOR_OF[self.value])
        return color[self.latest(self.of(log.ROUND, log.FLIP, log.PLAY, log.COLOR))[at]]


def _running(changes: Words) -> Words:
    """Row i is the sum of the changes before event i."""
    sums = np.zeros((len(changes) + 1, changes.shape[1]), dtype=np.int64)
    np.cumsum(changes, axis=0, out=sums[1:])
    return sums


def _between(sums: Words, start: Positions, stop: Positions) -> Words:
    return sums.take(stop, axis=0) - sums.take(start, axis=0)

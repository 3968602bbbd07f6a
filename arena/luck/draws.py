"""Finds the cards that came from a well-shuffled pile, and how things stood just before each.

Nothing here may look past the draw that it describes, or luck would no longer have a mean of zero.

A set of cards is 64 one-byte counts, 16 for each colour. They are added eight at a time, as 64-bit words,
which makes running sums over a whole batch of games cheap. The sums overflow, but differences are exact.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena_sdk.engine import CARDS, COLOR_OF, RANK_OF, WILD, WILD_FOUR, Rules, log

Counts = NDArray[np.int8]
Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Positions = NDArray[np.intp]
Words = NDArray[np.int64]

RANKS = slice(0, 13)
LENGTH = 13
"""All the cards of the colour."""
WILDS = slice(14, 16)
"""Wilds and extra cards, then Wild Draw Fours. Each colour has a copy, so colours can change places."""

_EVENTS_AT_ONCE = 40_000  # fewer spend their time on calls, and more overflow the processor's cache


def _single_cards() -> Words:
    counts = np.zeros((256, 4, 16), dtype=np.int8)
    for code in CARDS:
        if code >= WILD:
            counts[code, :, WILDS.start + (code == WILD_FOUR)] = 1
        else:
            counts[code, COLOR_OF[code] - 1, [RANK_OF[code], LENGTH]] = 1
    return counts.reshape(256, 64).view(np.int64)


_SINGLE = _single_cards()
_COLOR_OF = np.array(COLOR_OF + (0,) * (256 - len(COLOR_OF)), dtype=np.uint8)


class Draws(NamedTuple):
    """One row for each card. Every field except `card` was known before the draw."""

    at: Positions
    """Its place among the events."""
    kind: Bytes
    reason: Bytes
    """Why a card had to be taken."""
    earlier: Positions
    """How many cards came just before it, in the same deal or penalty."""
    seat: Bytes
    """The card that is turned first counts as the dealer's."""
    acted_last: Flags
    """Whether that seat played the top card, or dealt if nobody has."""
    card: Counts
    pile: Counts
    """The cards that it could have been, each as likely as any other."""
    hands: Counts
    """By seat, and only then by draw."""
    top: Counts
    color: Bytes
    """0 during the deal."""
    direction: Counts
    """1 or -1."""
    drew_on: Bytes
    """By seat, the colour on which it last drew a card. 0 if it has had to take a card since."""

    def only(self, chosen: Positions) -> "Draws":
        by_seat = ("hands", "drew_on")
        return Draws(*(rows.take(chosen, axis=int(name in by_seat)) for name, rows in self._asdict().items()))


def find_draws(events: NDArray[np.uint32], rules: Rules, seats: int) -> Draws:
    """`events` are those of whole rounds, one after another."""
    rounds = _Rounds(events)
    at = np.flatnonzero(rounds.of(log.DEAL, log.FLIP, log.DRAW, log.TAKE) & rounds.shuffled(rules))
    actor = rounds.seat[rounds.latest(rounds.of(log.ROUND, log.PLAY))[at]]
    seat = np.where(rounds.kind[at] == log.FLIP, actor, rounds.seat[at])
    return Draws(
        at=at,
        kind=rounds.kind[at],
        reason=rounds.extra[at],
        earlier=at - rounds.latest(np.diff(events & 0xFFFF, prepend=0) != 0)[at],
        seat=seat,
        acted_last=seat == actor,
        card=_counts(_SINGLE.take(rounds.value[at], axis=0)),
        pile=_counts(rounds.piles(at, rules)),
        hands=_counts(np.stack([rounds.hands(at, seat) for seat in range(seats)])),
        top=_counts(_SINGLE.take(rounds.top[at - 1], axis=0)),
        color=rounds.color[at - 1],
        direction=rounds.directions(at),
        drew_on=np.stack([rounds.drew_on(at - 1, seat) for seat in range(seats)]),
    )


def batches_of_draws(events: NDArray[np.uint32], rules: Rules, seats: int) -> Iterator[Draws]:
    """The same draws in order, a few rounds at a time."""
    rounds = np.flatnonzero(events & 0xFF == log.ROUND)
    cuts = rounds[np.diff(rounds // _EVENTS_AT_ONCE, prepend=-1) > 0]
    for start, stop in pairwise([*cuts, len(events)]):
        draws = find_draws(events[start:stop], rules, seats)
        yield draws._replace(at=start + draws.at)


def columns(cards: Counts, order: Positions) -> Counts:
    """Each draw's colours put in its `order`, and a column for each draw: numpy is slow along short rows."""
    rows = order + 4 * np.arange(len(order))[:, None]
    return np.ascontiguousarray(cards.reshape(-1, 16).take(rows, axis=0).transpose(1, 2, 0))


def sizes(cards: Counts) -> Counts:
    """How many cards each set has."""
    colored = cards[..., 0, LENGTH] + cards[..., 1, LENGTH] + cards[..., 2, LENGTH] + cards[..., 3, LENGTH]
    return colored + cards[..., 0, WILDS.start] + cards[..., 0, WILDS.start + 1]


class _Rounds:
    def __init__(self, events: NDArray[np.uint32]) -> None:
        self.kind, self.seat, self.value, self.extra = events.view(np.uint8).reshape(-1, 4).T.copy()
        self.index = np.arange(len(events))
        self.start = self.latest(self.of(log.ROUND))
        self.top = self.value[self.latest(self.of(log.ROUND, log.FLIP, log.PLAY))]
        """The top card after each event. During the deal it is the value of ROUND, which is no card."""
        self.color = self._colors()
        """The current colour after each event."""

    def of(self, kind: int, *kinds: int) -> Flags:
        found: Flags = self.kind == kind
        for other in kinds:
            found |= self.kind == other
        return found

    def latest(self, chosen: Flags) -> Positions:
        """For each event, where the last chosen one up to it is."""
        return np.maximum.accumulate(self.index * chosen)

    def shuffled(self, rules: Rules) -> Flags:
        """A forfeited hand goes under the pile, and turned-over discards are in an order that bots chose."""
        spoilt = self.of(log.FORFEIT) if rules.refill == "shuffle" else self.of(log.FORFEIT, log.REFILL)
        return self.latest(spoilt) <= self.start

    def piles(self, at: Positions, rules: Rules) -> Words:
        """The deck, less all that has left the pile, plus all that was under the top at the last refill."""
        left = self.of(log.DEAL, log.DRAW, log.TAKE) | self.of(log.FLIP) & (self.value != WILD_FOUR)
        start, refill = self.start[at], self.latest(self.of(log.ROUND, log.REFILL))[at]
        piles: Words = _SINGLE[list(rules.deck_codes)].sum(axis=0) - _total(left, self.value, start, at)
        if (refill > start).any():
            piles += _total(self.of(log.PLAY), np.roll(self.top, 1), start, refill)
        return piles

    def hands(self, at: Positions, seat: int) -> Words:
        """What `follow_hands` gives, for a whole batch at once: luck is measured in every game."""
        own = self.seat == seat
        gained = own & self.of(log.DEAL, log.DRAW, log.TAKE, log.HAND) | self.of(log.GIVE) & (
            self.extra == seat
        )
        swapped = self.of(log.SWAP) & (own | (self.value == seat))
        emptied = self.latest(self.of(log.ROUND, log.ROTATE, log.MIX) | swapped)[at]
        lost = own & self.of(log.PLAY, log.GIVE)
        return _total(gained, self.value, emptied, at) - _total(lost, self.value, emptied, at)

    def directions(self, at: Positions) -> Counts:
        reversals = np.cumsum(self.of(log.REVERSE))
        return np.asarray(1 - 2 * ((reversals[at] - reversals[self.start[at]]) & 1), dtype=np.int8)

    def drew_on(self, after: Positions, seat: int) -> Bytes:
        at = self.latest(self.of(log.ROUND) | self.of(log.DRAW, log.TAKE) & (self.seat == seat))[after]
        return np.asarray(self.color[at] * (self.kind[at] == log.DRAW))

    def _colors(self) -> Bytes:
        at = self.latest(self.of(log.ROUND, log.FLIP, log.PLAY, log.COLOR))
        named = np.where(self.kind[at] == log.COLOR, self.value[at], self.extra[at] & log.NAMED)
        return np.where(named > 0, named, _COLOR_OF[self.value[at]])


def _total(chosen: Flags, cards: Bytes, start: Positions, stop: Positions) -> Words:
    """The cards of the chosen events, from each `start` to just before its `stop`."""
    before: Positions = np.cumsum(chosen) - chosen
    sums = np.zeros((before[-1] + chosen[-1] + 1, _SINGLE.shape[1]), dtype=np.int64)
    np.cumsum(_SINGLE.take(cards[chosen], axis=0), axis=0, out=sums[1:])
    return np.asarray(sums.take(before[stop], axis=0) - sums.take(before[start], axis=0))


def _counts(words: Words) -> Counts:
    return words.view(np.int8).reshape(*words.shape[:-1], 4, 16)

"""What each seat knows where a `Game` begins, if that is not at the deal: in `Game.at`, and in a sample."""

import struct
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from arena_sdk.engine import CARDS, COLORS, WILD, State, cards_of, log
from arena_sdk.knowledge.watcher import Watcher
from arena_sdk.knowledge.whereabouts import Whereabouts, deck_of


class Past(Protocol):
    def seen(self, seat: int) -> tuple[bytes, ...]:
        """The packed events that came with each of the seat's turns, and last those since then."""

    def watcher(self, seat: int) -> Watcher:
        """A new one, which stands after all of `seen`."""


class Sampled(NamedTuple):
    """The seat that took the sample knows what it knew. Another knows its hand, and what everyone saw."""

    told: tuple[bytes, ...]
    sampler: Watcher
    hands: tuple[bytes, ...]

    def seen(self, seat: int) -> tuple[bytes, ...]:
        if seat == self.sampler.seat:
            return self.told
        return (b"".join(map(log.SIGHT[seat], log.unpack(b"".join(self.told)))),)

    def watcher(self, seat: int) -> Watcher:
        watcher = self.sampler.copy()
        if seat != watcher.seat:
            # Where the cards can be is the sampler's conclusion, from its own hand among other things.
            cards, watcher.seat = watcher.cards, seat
            cards.forget(list(map(len, self.hands)), sum(cards.depths))
            cards.show(seat, cards_of(self.hands[seat]))
        return watcher


class Written(NamedTuple):
    """A position of `Game.at`. No seat knows which cards of the deck were left out of it."""

    state: State

    def seen(self, seat: int) -> tuple[bytes, ...]:
        events = [log.as_seen(event, seat) for event in _opening(self.state)]
        return (struct.pack(f"<{len(events)}I", *events),)

    def watcher(self, seat: int) -> Watcher:
        s = self.state
        watcher = Watcher(s.rules, seat, len(s.hands))
        face_up = s.discards + bytes([s.top])
        # A position may have more copies of a card than the deck has.
        deck = Counter(s.rules.deck_codes) | Counter(b"".join([*s.hands, s.pile, face_up]))
        watcher.deck = deck_of(bytes(deck.elements()))
        cards = watcher.cards = Whereabouts(watcher.deck, len(s.hands))
        cards.played = [cards.reveal(cards.draw(), CARDS[code]) for code in face_up]
        cards.forget(list(map(len, s.hands)), len(s.pile))
        cards.show(seat, cards_of(s.hands[seat]))
        watcher.round, watcher.dealer, watcher.direction = s.round, s.dealer, s.direction
        watcher.color = COLORS.get(s.color)
        return watcher


def _opening(s: State) -> Iterator[int]:
    """Events that lead to the position: the dealer has played all the face-up cards but the first."""
    first, *played = s.discards + bytes([s.top])
    yield log.event(log.ROUND, s.dealer)
    for seat, hand in enumerate(s.hands):
        dealt = hand + bytes(played) if seat == s.dealer else hand
        yield from (log.event(log.DEAL, seat, card) for card in dealt)
    yield log.event(log.FLIP, 0, first)
    if first >= WILD and s.color:
        yield log.event(log.COLOR, s.dealer, s.color)
    yield from (log.event(log.PLAY, s.dealer, card, s.color if card >= WILD else 0) for card in played)
    if s.direction < 0:
        yield log.event(log.REVERSE, s.dealer)

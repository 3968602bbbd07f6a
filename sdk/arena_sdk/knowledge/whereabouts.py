"""Where each card of the deck can be, for all that one seat knows.

Each of the deck's cards is one bit, and each place in a hand or in the draw pile is the mask of the cards
that can lie there. So the two red fives are told apart: after a refill, one can be known to be in the pile
while the other is known to be in a hand.

Where the seat cannot tell two courses of events apart, the masks allow both. So the true game always fits.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import lru_cache, reduce
from itertools import compress
from operator import or_
from typing import TypeVar

from arena_sdk.engine import Card, Color, cards_of

T = TypeVar("T")
_BITS = bytes.maketrans(b"01", b"\0\1")


class Contradiction(ValueError):
    """No game can have this history. Only a written one can raise it."""


class Deck:
    """The masks of a deck's faces, colours and symbols."""

    def __init__(self, codes: bytes) -> None:
        self.codes = bytes(sorted(codes))
        self.cards = cards_of(self.codes)
        self.everything = (1 << len(codes)) - 1
        self.face: defaultdict[Card, int] = defaultdict(int)
        self.color: defaultdict[Color | None, int] = defaultdict(int)
        self.symbol: defaultdict[str, int] = defaultdict(int)
        for position, card in enumerate(self.cards):
            self.face[card] |= 1 << position
            self.color[card.color] |= 1 << position
            self.symbol[card.symbol] |= 1 << position

    def cards_in(self, mask: int) -> tuple[Card, ...]:
        return tuple(chosen(self.cards, mask))

    def card_at(self, bit: int) -> Card:
        return self.cards[bit.bit_length() - 1]


deck_of = lru_cache(maxsize=16)(Deck)


def chosen(values: Iterable[T], mask: int) -> Iterator[T]:
    """The values at the positions of the bits that are set."""
    return compress(values, bin(mask)[:1:-1].encode().translate(_BITS))


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


class Whereabouts:
    """One round's cards. A card that has been seen is one bit, which no other place has."""

    def __init__(self, deck: Deck, seats: int) -> None:
        self.deck = deck
        self.hands: list[list[int]] = [[] for _ in range(seats)]
        """The oldest place first."""
        self.layers = [deck.everything]
        """The draw pile from the top, as runs of places that share a mask."""
        self.depths = [len(deck.cards)]
        """How many places each layer has."""
        self.played: list[int] = []
        """The discards, oldest first, and then the top card."""
        self.left_out: list[int] = []
        """If the position was written without some of the deck, the one mask that those cards share."""

    def copy(self) -> "Whereabouts":
        twin = copy(self)
        twin.hands = [hand.copy() for hand in self.hands]
        twin.layers, twin.depths = self.layers.copy(), self.depths.copy()
        twin.played, twin.left_out = self.played.copy(), self.left_out.copy()
        return twin

    def forget(self, counts: Sequence[int], pile: int) -> None:
        """Any card that is not face up can be anywhere, in hands and a pile of these sizes."""
        hidden = self.deck.everything & ~union(self.played)
        self.hands = [[hidden] * count for count in counts]
        self.layers, self.depths = ([hidden], [pile]) if pile else ([], [])
        self.left_out = [hidden] if hidden.bit_count() > sum(counts) + pile else []

    def in_no_hand(self) -> list[int]:
        """The mask of each place of the draw pile, from the top, and then of each card that was left out."""
        pile = [mask for mask, depth in zip(self.layers, self.depths, strict=True) for _ in range(depth)]
        in_play = sum(map(len, self.hands)) + len(pile) + len(self.played)
        return pile + self.left_out * (len(self.deck.cards) - in_play)

    def draw(self) -> int:
        if not self.layers:
            raise Contradiction("a card is drawn from an empty pile")
        mask = self.layers[0]
        self.depths[0] -= 1
        if not self.depths[0]:
            del self.layers[0], self.depths[0]
        return mask

    def reveal(self, mask: int, card: Card) -> int:
        """A place that has been taken out of a hand or the pile turns out to hold `card`. Returns its bit."""
        copies = mask & self.deck.face[card]
        if not copies:
            raise Contradiction(f"there is no {card} where one is shown")
        everywhere = (*self.hands, self.layers, self.left_out)
        # Copies that can lie in the same places are interchangeable, so one of each kind stands for them.
        kinds = [copies]
        for place in set().union(*everywhere):
            if 0 < place & copies < copies:
                kinds = [part for kind in kinds for part in (kind & place, kind & ~place) if part]
        candidates = [kind & -kind for kind in kinds]
        # We call it one of them, so the others may lie wherever that one could: in a hand, if we can choose.
        bit = min(candidates, key=union(self.layers).__and__)
        heirs = union(candidates)
        for places in everywhere:
            places[:] = [(place | heirs) ^ bit if place & bit else place for place in places]
        return bit

    def remove(self, seat: int, card: Card) -> int:
        """Take a card that was shown out of a hand. Returns its bit."""
        hand = self.hands[seat]
        return self.reveal(hand.pop(single_out(hand, self.deck.face[card], str(card))), card)

    def remove_unseen(self, seat: int) -> int:
        """Take some card out of a hand. Returns its mask."""
        hand = self.hands[seat]
        if not hand:
            raise Contradiction(f"seat {seat} has no card to give")
        return hand.pop(_stand_in(hand, range(len(hand)), 0))

    def show(self, seat: int, cards: Sequence[Card]) -> None:
        shown = [self.remove(seat, card) for card in cards]
        self.hands[seat][:0] = shown

    def rule_out(self, seat: int, mask: int, places: slice = slice(None)) -> None:
        hand = self.hands[seat]
        hand[places] = [place & ~mask for place in hand[places]]

    def shuffle_back_top(self) -> None:
        self.layers, self.depths = [union(self.layers) | self.played.pop()], [sum(self.depths) + 1]

    def refill(self, *, shuffled: bool) -> None:
        discards, self.played = self.played[:-1], self.played[-1:]
        if self.layers or not discards:
            raise Contradiction("the pile is refilled while it has cards, or from no discards")
        self.layers = [union(discards)] if shuffled else discards
        self.depths = [len(discards)] if shuffled else [1] * len(discards)

    def put_under_pile(self, seat: int) -> None:
        self.layers.append(union(self.hands[seat]))
        self.depths.append(len(self.hands[seat]))
        self.hands[seat] = []

    def known(self) -> tuple[list[int], int]:
        """By seat, the cards that can be in that hand only; and all the others that are not face up."""
        held = [union(hand) for hand in self.hands]
        somewhere = in_doubt = union(self.layers + self.left_out)
        for mask in held:
            in_doubt |= somewhere & mask
            somewhere |= mask
        return [mask & ~in_doubt for mask in held], in_doubt


def single_out(hand: list[int], wanted: int, name: str) -> int:
    """Some place of `hand` holds a card of `wanted`. Make one place stand for it, and return its position."""
    able = [at for at, place in enumerate(hand) if place & wanted]
    if not able:
        raise Contradiction(f"a seat has no {name} where it must have one")
    surely = [at for at in able if not hand[at] & ~wanted]
    return surely[0] if surely else _stand_in(hand, able, wanted)


def _stand_in(hand: list[int], able: Sequence[int], wanted: int) -> int:
    """Have one of the `able` places stand for the one that holds a card: of `wanted`, unless that is 0.

    Had it been another, the two can be thought of as having traded cards. So that other must allow what the
    stand-in did, which a wider place does already. The oldest stands in, since all that was ruled out for
    the whole hand was ruled out for it.
    """
    firsts = {hand[at] & ~wanted: at for at in reversed(able)}
    narrowest = [
        at for mask, at in firsts.items() if not any(mask & other == other != mask for other in firsts)
    ]
    oldest, found = min(narrowest), union(hand[at] for at in able)
    otherwise = hand[oldest] & ~wanted
    for at in narrowest:
        hand[at] |= otherwise
    hand[oldest] = found & wanted if wanted else found
    return oldest

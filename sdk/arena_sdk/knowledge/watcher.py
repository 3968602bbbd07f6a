"""Follows one seat's events, and draws every conclusion that the rules make certain.

Unlike `follow_hands`, it cannot see the other hands: it keeps the set of cards that each could be.
"""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from typing import Any

from arena_sdk.engine import Card, Color, Event, EventKind, Rules
from arena_sdk.knowledge.whereabouts import Whereabouts, deck_of, single_out, union

_WILD_FOUR = Card.parse("W4")
_LAST = slice(-1, None)


class Watcher:
    """The handlers take `Any`, since the kind of an event settles which of its fields are None."""

    def __init__(self, rules: Rules, seat: int, seats: int) -> None:
        self.rules = rules
        self.seat = seat
        self.seats = seats
        self.round = self.turns = self.earlier_turns = 0
        self.scores = [0] * seats
        self.forfeited: tuple[int, ...] = ()
        self._begin_round(dealer=seats - 1)

    def copy(self) -> "Watcher":
        twin = copy(self)
        twin.cards, twin.scores, twin.answers = self.cards.copy(), self.scores.copy(), self.answers.copy()
        twin.lacks = [lacked.copy() for lacked in self.lacks]
        return twin

    def _begin_round(self, dealer: int) -> None:
        self.deck = deck_of(self.rules.deck_codes)
        self.cards = Whereabouts(self.deck, self.seats)
        self.lacks: list[set[Color | None]] = [set() for _ in range(self.seats)]
        self.dealer = dealer
        self.direction = 1
        self.earlier_turns += self.turns
        self.turns = self.idle = 0
        """Turns that were lost to a fault are not counted."""
        self.out: tuple[int, ...] = ()
        self.color: Color | None = None
        self.color_before: Color | None = None
        """The current colour before the top card."""
        self.player = 0
        """Who played the top card."""
        self.left = 0
        """How many cards that left in its hand."""
        self.answers: list[EventKind] = []
        """How it has answered the top card's questions so far."""
        self._drawer: int | None = None
        """The seat whose drawn card may yet be played."""

    def watch(self, events: Iterable[Event]) -> None:
        """Take in all that happened up to a turn of this seat."""
        for event in events:
            # Whose draw a refill serves shows only in the next event.
            if self._drawer is not None and event.kind is not EventKind.REFILL:
                self._follow_draw(self._drawer, event.kind if event.seat == self._drawer else None)
            if handler := _HANDLERS.get(event.kind):
                handler(self, event)
        if self._drawer is not None and self._drawer != self.seat:
            self._follow_draw(self._drawer, None)

    def _follow_draw(self, seat: int, then: EventKind | None) -> None:
        """Judge a drawn card by what its seat did next: None if it was another seat's turn."""
        if then in (EventKind.PLAY, EventKind.DRAW):
            return
        self._drawer = None
        more_to_draw = self.cards.layers or len(self.cards.played) > 1
        if then is EventKind.FAULT or (self.rules.draw_until_playable and more_to_draw):
            self.cards.rule_out(seat, ~(self._matching() | self.deck.color[None]), _LAST)
        elif self.rules.play_drawn == "must":
            self.cards.rule_out(seat, self._sure_to_fit(), _LAST)

    def _matching(self) -> int:
        """The playable coloured cards."""
        if not (self.color and self.cards.played):
            return 0
        top = self.deck.card_at(self.cards.played[-1])
        return self.deck.color[self.color] | (0 if top.is_wild else self.deck.symbol[top.symbol])

    def _sure_to_fit(self) -> int:
        barred = self.deck.face[_WILD_FOUR] if self.rules.wild_four == "strict" else 0
        return self._matching() | self.deck.color[None] & ~barred

    def _round(self, event: Any) -> None:
        self.round += 1
        self._begin_round(event.seat)

    def _take(self, event: Any) -> None:
        for card in event.cards or [None] * event.count:
            self._take_one(event.seat, card)
        self.lacks[event.seat].clear()

    def _take_one(self, seat: int, card: Card | None) -> None:
        place = self.cards.draw()
        place = self.cards.reveal(place, card) if card else place
        self.cards.hands[seat].append(place)
        self.idle = 0

    def _draw(self, event: Any) -> None:
        if event.reason:
            self._take(event)
            return
        seat = event.seat
        if self._drawer is None:
            self.turns += 1
            self.idle += 1
            if self.rules.draw_when == "no_match":
                self.cards.rule_out(seat, self._matching())
        for card in event.cards or [None] * event.count:
            if self._drawer is not None:
                self.cards.rule_out(seat, self._sure_to_fit(), _LAST)
                self.lacks[seat].clear()
            self._take_one(seat, card)
            self._drawer = seat
        self.lacks[seat].add(self.color)

    def _flip(self, event: Any) -> None:
        if self.cards.played:
            self.cards.shuffle_back_top()
        self.cards.played.append(self.cards.reveal(self.cards.draw(), event.card))
        self.color = event.card.color

    def _color(self, event: Any) -> None:
        self.color = event.color

    def _play(self, event: Any) -> None:
        cards, seat, card = self.cards, event.seat, event.card
        if self._drawer is None:
            cards.played.append(cards.remove(seat, card))
            self.lacks[seat].discard(card.color)
            self.turns += 1
        else:
            cards.played.append(cards.reveal(cards.hands[seat].pop(), card))
            self._drawer = None
        if card is _WILD_FOUR and self.rules.wild_four == "strict" and self.color:
            cards.rule_out(seat, self.deck.color[self.color])
        self.color_before, self.color = self.color, event.color or card.color
        self.player, self.left, self.answers, self.idle = seat, len(cards.hands[seat]), [], 0

    def _challenge(self, event: Any) -> None:
        if self.color_before is None:
            return
        color, hand = self.deck.color[self.color_before], self.cards.hands[event.target]
        if event.bluff:
            judged = hand[: self.left]
            single_out(judged, color, f"{self.color_before.name.lower()} card")
            hand[: self.left] = judged
            self.lacks[event.target].discard(self.color_before)
        else:
            self.cards.rule_out(event.target, color, slice(self.left))
            self.lacks[event.target].add(self.color_before)

    def _see(self, event: Any) -> None:
        self.cards.show(event.target, event.cards)

    def _give(self, event: Any) -> None:
        cards = self.cards
        gift = cards.remove(event.seat, event.cards[0]) if event.cards else cards.remove_unseen(event.seat)
        cards.hands[event.target].append(gift)
        self.lacks[event.target].clear()

    def _answer(self, event: Any) -> None:
        self.answers.append(event.kind)

    def _swap(self, event: Any) -> None:
        self._answer(event)
        self._move_hands({event.seat: event.target, event.target: event.seat})

    def _rotate(self, _: Any) -> None:
        order = [seat for seat, hand in enumerate(self.cards.hands) if hand][:: self.direction]
        self._move_hands({seat: order[at - 1] for at, seat in enumerate(order)})

    def _move_hands(self, comes_from: Mapping[int, int]) -> None:
        origins = [comes_from.get(seat, seat) for seat in range(self.seats)]
        self.cards.hands = [self.cards.hands[origin] for origin in origins]
        self.lacks = [self.lacks[origin] for origin in origins]

    def _shuffle_hands(self, _: Any) -> None:
        hands = self.cards.hands
        mixed, cards = union(map(union, hands)), sum(map(len, hands))
        order = [(self.player + step * self.direction) % self.seats for step in range(1, self.seats + 1)]
        order = [seat for seat in order if hands[seat]]
        for position, seat in enumerate(order):
            hands[seat] = [mixed] * len(range(position, cards, len(order)))
            self.lacks[seat].clear()

    def _hand(self, event: Any) -> None:
        self.cards.show(event.seat, event.cards)

    def _reverse(self, _: Any) -> None:
        self.direction = -self.direction

    def _refill(self, _: Any) -> None:
        self.cards.refill(shuffled=self.rules.refill == "shuffle")

    def _forfeit(self, event: Any) -> None:
        self.cards.put_under_pile(event.seat)
        self.forfeited += (event.seat,)
        self.idle = 0

    def _score(self, event: Any) -> None:
        self.scores[event.seat] += event.points

    def _out(self, event: Any) -> None:
        self.out += (event.seat,)


_HANDLERS: Mapping[EventKind, Callable[[Watcher, Event], None]] = {
    EventKind.ROUND: Watcher._round,
    EventKind.DEAL: Watcher._take,
    EventKind.FLIP: Watcher._flip,
    EventKind.COLOR: Watcher._color,
    EventKind.PLAY: Watcher._play,
    EventKind.DRAW: Watcher._draw,
    EventKind.REVERSE: Watcher._reverse,
    EventKind.CHALLENGE: Watcher._challenge,
    EventKind.SEE: Watcher._see,
    EventKind.GIVE: Watcher._give,
    EventKind.PASS: Watcher._answer,
    EventKind.TARGET: Watcher._answer,
    EventKind.PEEK: Watcher._answer,
    EventKind.SWAP: Watcher._swap,
    EventKind.ROTATE: Watcher._rotate,
    EventKind.SHUFFLE_HANDS: Watcher._shuffle_hands,
    EventKind.HAND: Watcher._hand,
    EventKind.REFILL: Watcher._refill,
    EventKind.FORFEIT: Watcher._forfeit,
    EventKind.SCORE: Watcher._score,
    EventKind.OUT: Watcher._out,
}

"""All that there is to know about a game in progress, and the moving of cards and seats."""

from collections.abc import Hashable
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cache
from operator import attrgetter

from arena_sdk.engine import log
from arena_sdk.engine.cards import WILD_FOUR
from arena_sdk.engine.moves import PASS, Legal
from arena_sdk.engine.rules import Rules
from arena_sdk.engine.shuffle import shuffled


class Decision(StrEnum):
    """What a seat is asked."""

    TURN = "turn"
    """Play a card, or draw."""
    DRAWN = "drawn"
    """Play the card just drawn, or pass."""
    ANSWER = "answer"
    """Accept a Draw Two or Wild Draw Four, challenge it, or stack on it."""
    COLOR = "color"
    """Name the colour, because the round's first card is wild."""
    GIFT = "gift"
    """Give a card to the seat that did not call UNO."""
    JUMP_IN = "jump_in"
    """Play a card identical to the top card, or pass."""
    SWAP = "swap"
    """Name the seat to swap hands with."""
    ORDER = "order"
    """Name a seat that must draw a card, or pass."""
    PEEK = "peek"
    """Name the seat whose hand to see."""


DECISIONS = dict(enumerate(Decision, 1))
TURN, DRAWN, ANSWER, COLOR, GIFT, JUMP_IN, SWAP, ORDER, PEEK = DECISIONS

_UNASKED = Legal.of(b"", PASS)


@dataclass(slots=True)
class State:
    """Only `hands` and `log` are changed in place, so a copy is cheap."""

    rules: Rules
    key: bytes
    hands: list[bytes]
    scores: tuple[int, ...]
    log: list[int] = field(default_factory=list)
    shuffles: int = 0

    pile: bytes = b""
    """The next card to be drawn is first."""
    discards: bytes = b""
    """Those under the top card, oldest first."""
    top: int = 0
    color: int = 0

    playing: tuple[int, ...] = ()
    """The seats still in the round, ascending."""
    direction: int = 1
    after: tuple[int, ...] = ()
    """The next seat in play, by seat, also for one that has left."""

    seat: int = 0
    decision: int = TURN
    legal: Legal = _UNASKED

    player: int = 0
    """Who played the top card."""
    owed: int = 0
    """The cards that the victim of the top card must draw."""
    bluff: bool = False
    shown: bytes = b""
    """The hand that a challenger of the top card would see."""
    queue: tuple[int, ...] = ()
    """The seats still to be asked for a gift, or to jump in."""
    effects: tuple[str, ...] = ()
    """The effects of an extra card that are still to come, from the one that is being asked about."""
    skipping: bool = False
    """Whether those effects end by skipping a seat."""

    round: int = 0
    dealer: int = 0
    turns: int = 0
    """In this round."""
    earlier_turns: int = 0
    idle: int = 0
    """Turns in a row in which no card was played or drawn."""
    out: tuple[int, ...] = ()
    forfeited: tuple[int, ...] = ()
    places: tuple[int, ...] | None = None
    """None until the game is over."""

    def copy(self) -> "State":
        twin = State(*_every_field(self))
        twin.hands = self.hands.copy()
        twin.log = self.log.copy()
        return twin

    def seat_players(self, playing: tuple[int, ...], direction: int) -> None:
        self.playing = playing
        self.direction = direction
        self.after = _ring(playing, direction, len(self.hands))

    def leave(self, seat: int) -> None:
        self.seat_players(tuple(other for other in self.playing if other != seat), self.direction)

    def around(self, seat: int) -> tuple[int, ...]:
        """The seats in play, in the order of play from the one after `seat`."""
        return _order(self.after, seat, len(self.playing))

    def others(self, seat: int) -> tuple[int, ...]:
        return tuple(other for other in self.around(seat) if other != seat)

    def shuffle(self, cards: bytes) -> bytes:
        self.shuffles += 1
        return shuffled(cards, self.key, self.shuffles)

    def note(self, kind: int, seat: int = 0, value: int = 0, extra: int = 0) -> None:
        self.log.append(kind | seat << 8 | value << 16 | extra << 24)

    def note_cards(self, kind: int, seat: int, cards: bytes, extra: int = 0) -> None:
        event = kind | seat << 8 | extra << 24
        for card in cards:
            self.log.append(event | card << 16)

    def refill(self) -> bool:
        """Make a new draw pile of the discards, if there are any."""
        if not self.discards:
            return False
        self.pile = self.shuffle(self.discards) if self.rules.refill == "shuffle" else self.discards
        self.discards = b""
        self.note(log.REFILL, 0, len(self.pile))
        return True

    def take(self, seat: int, count: int, reason: int) -> None:
        """Make `seat` draw as a penalty. If the cards run out, it owes no more."""
        while count and (self.pile or self.refill()):
            cards, self.pile = self.pile[:count], self.pile[count:]
            self.hands[seat] += cards
            self.note_cards(log.TAKE, seat, cards, reason)
            self.idle = 0
            count -= len(cards)

    @property
    def winner(self) -> int | None:
        return self.places.index(1) if self.places and self.places.count(1) == 1 else None


def position_key(s: State) -> Hashable:
    """The state keeps some fields after they have stopped mattering, so those count only while they do."""
    rules, decision = s.rules, s.decision
    can_challenge = s.top == WILD_FOUR and decision in (ANSWER, GIFT) and rules.wild_four == "challenge"
    return (
        rules,
        tuple([bytes(sorted(hand)) for hand in s.hands]),
        s.pile,
        s.discards if rules.refill == "turn_over" else bytes(sorted(s.discards)),
        (s.top, s.color, s.direction, s.seat, decision, s.owed, s.effects, s.skipping),
        s.hands[s.seat][-1:] if decision == DRAWN else b"",
        None if decision in (TURN, DRAWN, COLOR) else s.player,
        s.queue if decision in (GIFT, JUMP_IN) else (),
        can_challenge and s.bluff,
        (s.turns, s.idle, s.out, s.forfeited, s.scores, s.places),
        rules.target and (s.round, s.dealer),
    )


_every_field = attrgetter(*(each.name for each in fields(State)))


@cache
def _ring(playing: tuple[int, ...], direction: int, seats: int) -> tuple[int, ...]:
    return tuple(
        min(playing, key=lambda other: ((other - seat) * direction - 1) % seats) for seat in range(seats)
    )


@cache
def _order(after: tuple[int, ...], seat: int, count: int) -> tuple[int, ...]:
    order = [after[seat]]
    while len(order) < count:
        order.append(after[order[-1]])
    return tuple(order)

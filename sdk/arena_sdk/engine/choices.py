"""Which moves are legal, and the asking of each decision."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache

from arena_sdk.engine import moves
from arena_sdk.engine.cards import (
    BYTE_OF,
    CARDS,
    COLOR_OF,
    COLORS,
    DRAW_TWO,
    RANK_OF,
    WILD,
    WILD_FOUR,
    holds_color,
)
from arena_sdk.engine.moves import Legal, Remembered
from arena_sdk.engine.state import ANSWER, COLOR, DRAWN, GIFT, JUMP_IN, ORDER, PEEK, SWAP, TURN, State


@cache
def _fitting(color: int, rank: int) -> bytes:
    return bytes(card for card in CARDS if card >= WILD or COLOR_OF[card] == color or RANK_OF[card] == rank)


_FITTING = [[_fitting(color, min(rank, WILD)) for rank in RANK_OF] for color in range(len(COLORS) + 1)]
"""The cards that can be played, by the current colour and the top card."""


def fits(s: State, card: int, hand: bytes) -> bool:
    """Whether `card` of `hand` may be played on a turn."""
    return card in _FITTING[s.color][s.top] and not (card == WILD_FOUR and bluff_barred(s, hand))


def bluff_barred(s: State, hand: bytes) -> bool:
    return s.rules.wild_four == "strict" and holds_color(hand, s.color)


def ask_turn(s: State, seat: int) -> None:
    fitting = _FITTING[s.color][s.top]
    # Without those that the seat lacks. So the cards come sorted and each once, and few sets are remembered.
    cards = fitting.translate(None, fitting.translate(None, s.hands[seat]))
    s.seat = seat
    s.decision = TURN
    if s.rules.wild_four == "strict" or s.rules.draw_when == "no_match":
        s.legal = _restricted(s, cards)
    else:
        s.legal = _PLAY_OR_DRAW[cards]


def _restricted(s: State, cards: bytes) -> Legal:
    if WILD_FOUR in cards and bluff_barred(s, s.hands[s.seat]):
        cards = cards.replace(BYTE_OF[WILD_FOUR], b"")
    must_play = s.rules.draw_when == "no_match" and min(cards, default=WILD) < WILD
    return _PLAY[cards] if must_play else _PLAY_OR_DRAW[cards]


def _plays_and(*others: int) -> Remembered:
    """`Legal.of(cards, *others)` by `cards`. A new set of cards is mostly a known one and one card more."""

    def make(cards: bytes) -> Legal:
        lowest = BYTE_OF[min(cards)] if cards else b""
        rest = cards.replace(lowest, b"")
        return _PLAY[lowest].then(known[rest]) if rest else Legal.of(cards, *others)

    known = Remembered(make)
    return known


_PLAY, _PLAY_OR_PASS, _PLAY_OR_DRAW = _plays_and(), _plays_and(moves.PASS), _plays_and(moves.DRAW)


def ask_decision(s: State, seat: int, decision: int) -> None:
    if decision == TURN:
        ask_turn(s, seat)
    else:
        s.seat = seat
        s.decision = decision
        s.legal = _LEGAL[decision](s)


@lru_cache(maxsize=1 << 12)
def _legal(cards: bytes, *others: int) -> Legal:
    return Legal.of(cards, *others)


def _drawn(s: State) -> Legal:
    return (_PLAY if s.rules.play_drawn == "must" else _PLAY_OR_PASS)[s.hands[s.seat][-1:]]


def _answer(s: State) -> Legal:
    hand = s.hands[s.seat]
    cards = b"" if s.rules.stacking == "none" else bytes(card for card in hand if _stacks(s, card, hand))
    if s.top == WILD_FOUR and s.rules.wild_four == "challenge":
        return _legal(cards, moves.CHALLENGE, moves.ACCEPT)
    return _legal(cards, moves.ACCEPT)


def _stacks(s: State, card: int, hand: bytes) -> bool:
    if RANK_OF[card] not in (DRAW_TWO, WILD_FOUR) or not fits(s, card, hand):
        return False
    return s.rules.stacking == "any" or RANK_OF[card] == RANK_OF[s.top]


def _target(s: State) -> Legal:
    targets = [moves.TARGET | seat for seat in s.playing if seat != s.seat]
    compulsory = s.decision == PEEK or s.top < WILD
    return _legal(b"", *targets) if compulsory else _legal(b"", *targets, moves.PASS)


_LEGAL: Mapping[int, Callable[[State], Legal]] = {
    DRAWN: _drawn,
    ANSWER: _answer,
    COLOR: lambda s: _legal(b"", *(moves.COLOR | color for color in COLORS)),
    GIFT: lambda s: Legal(b"".join((moves.GIVE | card).to_bytes(2) for card in sorted(set(s.hands[s.seat])))),
    JUMP_IN: lambda s: _PLAY_OR_PASS[BYTE_OF[s.top]],
    SWAP: _target,
    ORDER: _target,
    PEEK: _target,
}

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
from arena_sdk.engine.moves import Legal, plays_of
from arena_sdk.engine.state import ANSWER, COLOR, DRAWN, GIFT, JUMP_IN, ORDER, PEEK, SWAP, TURN, State


@cache
def _fit_table(color: int, rank: int) -> bytes:
    """A table for `bytes.translate` that turns each card that does not fit into 0."""
    fits = (card * (card >= WILD or COLOR_OF[card] == color or RANK_OF[card] == rank) for card in CARDS)
    return bytes([0, *fits]).ljust(256, b"\0")


_FITS = [[_fit_table(color, min(rank, WILD)) for rank in RANK_OF] for color in range(len(COLORS) + 1)]


def fits(s: State, card: int, hand: bytes) -> bool:
    """Whether `card` of `hand` may be played on a turn."""
    return bool(_FITS[s.color][s.top][card]) and not (card == WILD_FOUR and bluff_barred(s, hand))


def bluff_barred(s: State, hand: bytes) -> bool:
    return s.rules.wild_four == "strict" and holds_color(hand, s.color)


def ask_turn(s: State, seat: int) -> None:
    hand = s.hands[seat]
    cards = hand.translate(_FITS[s.color][s.top]).replace(b"\0", b"")
    if WILD_FOUR in cards and bluff_barred(s, hand):
        cards = cards.replace(BYTE_OF[WILD_FOUR], b"")
    if len(cards) > 2:
        cards = bytes(sorted(cards))  # or the cache would hold each order of them
    s.seat = seat
    s.decision = TURN
    s.legal = _turn_moves(cards, s.rules.draw_when)


@lru_cache(maxsize=1 << 14)
def _turn_moves(cards: bytes, draw_when: str) -> Legal:
    must_play = draw_when == "no_match" and any(card < WILD for card in cards)
    return Legal(plays_of(cards) if must_play else [*plays_of(cards), moves.DRAW])


def ask(s: State, seat: int, decision: int) -> None:
    if decision == TURN:
        ask_turn(s, seat)
    else:
        s.seat = seat
        s.decision = decision
        s.legal = _LEGAL[decision](s)


@lru_cache(maxsize=1 << 12)
def _legal(cards: bytes, *others: int) -> Legal:
    return Legal([*plays_of(cards), *others])


def _drawn(s: State) -> Legal:
    card = s.hands[s.seat][-1:]
    return _legal(card) if s.rules.play_drawn == "must" else _legal(card, moves.PASS)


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
    GIFT: lambda s: Legal(moves.GIVE | card for card in sorted(set(s.hands[s.seat]))),
    JUMP_IN: lambda s: _legal(BYTE_OF[s.top], moves.PASS),
    SWAP: _target,
    ORDER: _target,
    PEEK: _target,
}

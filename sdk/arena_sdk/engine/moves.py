"""Moves, their notation, and their codes: a verb in the high byte, and a card, colour or seat in the low."""

import struct
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import Any

from arena_sdk.engine.cards import CARDS, COLORS, WILD, Card, Color, NotationError, spelling

MAX_SEATS = 10

PLAY, DRAW, PASS, CHALLENGE, ACCEPT, COLOR, GIVE, TARGET = (verb << 8 for verb in (1, 6, 7, 8, 9, 10, 11, 12))
"""Between `PLAY` and `DRAW` lie the four verbs that play a wild card and name a colour."""
VERB = 0x7F00
CALL = 0x8000
"""The flag that calls UNO."""


class MoveKind(StrEnum):
    PLAY = "play"
    DRAW = "draw"
    PASS = "pass"
    CHALLENGE = "challenge"
    ACCEPT = "accept"
    COLOR = "color"
    GIVE = "give"
    TARGET = "target"


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Move:
    """One answer to one decision. Take it from `turn.legal`, or get one with `Move.parse`.

    >>> move = Move.parse("W:G")
    >>> move.kind, move.card, move.color, move.with_uno()
    (<MoveKind.PLAY: 'play'>, W, <Color.GREEN: 'G'>, W:G!)
    """

    kind: MoveKind
    code: int
    """Its number on the wire."""
    card: Card | None = None
    """The card that is played or given."""
    color: Color | None = None
    """The colour that is named, with a wild card or by `color:G`."""
    target: int | None = None
    uno: bool = False

    @staticmethod
    def parse(text: str) -> "Move":
        name = spelling(text)
        if name in _BY_NAME:
            return _BY_NAME[name]
        wild = name.rstrip("!")
        if f"{wild}:G" in _BY_NAME and wild.startswith("W"):
            raise NotationError(f"{text[:20]!r} is not a move: a wild card names a colour, as in {wild}:G.")
        raise NotationError(
            f"{text[:20]!r} is not a move. Moves look like R7, W:G, R7!, draw, pass, challenge, accept, "
            "color:G, give:R7 and target:2."
        )

    def with_uno(self) -> "Move":
        """The same move, calling UNO if it plays a card."""
        return MOVES.get(self.code | CALL, self)

    def __str__(self) -> str:
        if self.kind is MoveKind.PLAY:
            return f"{self.card}{f':{self.color}' if self.color else ''}{'!' if self.uno else ''}"
        subject = self.card or self.color or self.target
        return str(self.kind) if subject is None else f"{self.kind}:{subject}"

    __repr__ = __str__

    def __hash__(self) -> int:
        return self.code

    def __reduce__(self) -> tuple[Any, ...]:
        return Move.parse, (str(self),)


def plays_of(cards: Iterable[int]) -> Iterator[int]:
    """The moves that play these cards: each face once, and a wild card once for each colour."""
    for card in sorted(set(cards)):
        if card < WILD:
            yield PLAY | card
        else:
            yield from (PLAY + (color << 8) | card for color in COLORS)


def color_named(move: int) -> int:
    """The colour that a play names: 0 for a coloured card."""
    return (move & VERB) - PLAY >> 8


def _every_move() -> Iterator[Move]:
    for code in plays_of(CARDS):
        play = Move(MoveKind.PLAY, code, CARDS[code & 0xFF], COLORS.get(color_named(code)))
        yield from (play, replace(play, code=code | CALL, uno=True))
    yield from (Move(MoveKind.DRAW, DRAW), Move(MoveKind.PASS, PASS))
    yield from (Move(MoveKind.CHALLENGE, CHALLENGE), Move(MoveKind.ACCEPT, ACCEPT))
    yield from (Move(MoveKind.COLOR, COLOR | code, color=color) for code, color in COLORS.items())
    yield from (Move(MoveKind.GIVE, GIVE | code, card) for code, card in CARDS.items())
    yield from (Move(MoveKind.TARGET, TARGET | seat, target=seat) for seat in range(MAX_SEATS))


MOVES = {move.code: move for move in _every_move()}
_BY_NAME = {str(move).upper(): move for move in MOVES.values()}


class Legal:
    """The legal moves of a decision, in each form that is needed. It is shared, and so never changed."""

    __slots__ = ("codes", "default", "moves", "packed", "plays")

    def __init__(self, packed: bytes) -> None:
        """From the form on the wire: two bytes a move, the plays first and any passive move last."""
        self.packed = packed
        self.codes: tuple[int, ...] = _codes_in(len(packed))(packed)
        self.moves = moves = tuple(map(_move_of, self.codes))
        self.plays = moves[: len(packed[::2].rstrip(_NO_PLAYS))]
        self.default = moves[-1 if self.codes[-1] in _PASSIVE else 0]

    @classmethod
    def of(cls, cards: bytes, *others: int) -> "Legal":
        """The plays of these cards, each face once, and then the other moves."""
        return cls(b"".join(map(_packed_plays, sorted(set(cards)))) + _pack(others))

    def then(self, rest: "Legal") -> "Legal":
        """These moves, which must all be plays, and then those of `rest`."""
        both = object.__new__(Legal)
        both.packed = self.packed + rest.packed
        both.codes = self.codes + rest.codes
        both.moves = self.moves + rest.moves
        both.plays = self.moves + rest.plays
        both.default = rest.default if rest.codes[-1] in _PASSIVE else self.default
        return both


class Remembered(dict[bytes, Legal]):
    """Keeps the first results, which are mostly the common ones. Evicting would cost more than it saved."""

    def __init__(self, make: Callable[[bytes], Legal]) -> None:
        self._make = make

    def __missing__(self, key: bytes) -> Legal:
        legal = self._make(key)
        if len(self) < 2**15:
            self[key] = legal
        return legal


@cache
def _pack(codes: tuple[int, ...]) -> bytes:
    return struct.pack(f">{len(codes)}H", *codes)


@cache
def _codes_in(length: int) -> Callable[[bytes], tuple[int, ...]]:
    return struct.Struct(f">{length // 2}H").unpack


_PASSIVE = frozenset({DRAW, PASS, ACCEPT})
_NO_PLAYS = bytes(range(DRAW >> 8, (TARGET >> 8) + 1))
_move_of = MOVES.__getitem__
_packed_plays = {card: _pack(tuple(plays_of([card]))) for card in CARDS}.__getitem__


class UnknownDecision(Exception):
    """A later release asks something that no bot of this one can answer."""


def _known_legal(packed: bytes) -> Legal:
    """Without the moves that were added by a later release."""
    try:
        return Legal(packed)
    except KeyError:
        known = [code for code in _codes_in(len(packed))(packed) if code in MOVES]
    if not known:
        raise UnknownDecision
    return Legal(struct.pack(f">{len(known)}H", *known))


unpack_legal = Remembered(_known_legal).__getitem__

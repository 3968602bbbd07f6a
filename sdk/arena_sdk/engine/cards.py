"""Cards and colours, their notation, and their codes."""

from dataclasses import dataclass
from enum import StrEnum
from string import ascii_uppercase
from typing import Any


class NotationError(ValueError):
    """Text that is not a card or move."""


def spelling(text: object) -> str:
    """One spelling for any case and spacing. Other alphabets stay as they are, or `paß` would read `PASS`."""
    if not isinstance(text, str):
        raise NotationError(
            f'cards and moves are read from text, such as "R7", not from {type(text).__name__}.'
        )
    joined = "".join(text.split())
    return joined.upper() if joined.isascii() else joined


class Color(StrEnum):
    RED = "R"
    YELLOW = "Y"
    GREEN = "G"
    BLUE = "B"


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Card:
    """A card's face. Get one with `Card.parse`; there is one object for each face.

    >>> card = Card.parse("GR")
    >>> card.color, card.symbol, card.is_wild
    (<Color.GREEN: 'G'>, 'R', False)
    """

    color: Color | None
    """None for a wild card."""
    symbol: str
    """`0` to `9`, `S`, `R` or `D`; or a wild card's whole notation: `W`, `W4`, `WJ`."""
    code: int
    """Its number on the wire."""

    @staticmethod
    def parse(text: str) -> "Card":
        if card := _BY_NAME.get(spelling(text)):
            return card
        raise NotationError(f"{text[:20]!r} is not a card. Cards look like R7, YS, GR, BD, W and W4.")

    @property
    def is_wild(self) -> bool:
        return self.color is None

    @property
    def number(self) -> int | None:
        """None unless it is a number card."""
        return int(self.symbol) if self.symbol.isdigit() else None

    def __str__(self) -> str:
        return f"{self.color or ''}{self.symbol}"

    __repr__ = __str__

    def __hash__(self) -> int:
        # Not the address: a set of cards must have the same order in every run.
        return self.code

    def __lt__(self, other: "Card") -> bool:
        return self.code < other.code

    def __reduce__(self) -> tuple[Any, ...]:
        return Card.parse, (str(self),)


SYMBOLS = "0123456789SRD"
SKIP, REVERSE, DRAW_TWO = 10, 11, 12
"""Ranks, which are positions in `SYMBOLS`."""
WILD, WILD_FOUR, FIRST_EXTRA = 53, 54, 55
"""Card codes. Those below are the coloured cards, from 1, and 0 is a card that cannot be seen."""

COLORS: dict[int, Color] = dict(enumerate(Color, 1))
COLOR_CODES = {color: code for code, color in COLORS.items()}

_FACES: list[tuple[Color | None, str]] = [(color, symbol) for color in Color for symbol in SYMBOLS]
_FACES += [(None, "W" + letter) for letter in ("", "4", *ascii_uppercase)]
CARDS = {code: Card(color, symbol, code) for code, (color, symbol) in enumerate(_FACES, 1)}
_BY_NAME = {str(card): card for card in CARDS.values()}

# By card code. A wild card has colour 0, and is its own rank.
COLOR_OF = (0, *(COLOR_CODES[card.color] if card.color else 0 for card in CARDS.values()))
RANK_OF = (-1, *(SYMBOLS.index(card.symbol) if card.color else card.code for card in CARDS.values()))
_COLOR_TABLE = bytes(COLOR_OF).ljust(256, b"\0")
BYTE_OF = tuple(bytes([code]) for code in range(len(CARDS) + 1))

STANDARD_DECK = b"".join(
    BYTE_OF[code] * (4 if code >= WILD else 2 if RANK_OF[code] else 1) for code in range(1, FIRST_EXTRA)
)


def cards_of(cards: bytes) -> tuple[Card, ...]:
    return tuple([CARDS[code] for code in cards])


def holds_color(hand: bytes, color: int) -> bool:
    return color in hand.translate(_COLOR_TABLE)

"""Reads a move however a person types it: `R7`, `red 7`, `wild green`, `d`, or its number in a menu."""

import re
from collections.abc import Sequence
from contextlib import suppress

from arena_sdk.engine import Color, Move, MoveKind, NotationError
from arena_sdk.turn import Turn

_COLORS = {word: color for color in Color for word in (color.name.lower(), color.value.lower())}
_PHRASES = {
    r"\b(play|give|colou?r|target|uno|and|an?(?= \w))\b|[!:,.]": " ",
    r"(wild )?(draw|plus|\+) ?(4|four)|wild (4|four)": "w4",
    r"(draw|plus|\+) ?(2|two)": " D",
    r"\bskip\b": "S",
    r"\brev(erse)?\b": "R",
    r"\bwild\b": "w",
}
_SHORT = {"d": "draw", "p": "pass", "k": "pass", "keep": "pass", "c": "challenge", "a": "accept"}


def moves_meant(typed: str, turn: Turn, names: Sequence[str]) -> list[Move]:
    """One move (legal or not), four for a wild card with no colour, or none if unreadable."""
    typed = " ".join(typed[:200].casefold().split())
    if re.fullmatch("[0-9]+", typed):
        return list(turn.legal[int(typed) - 1 : int(typed)])
    targets = [move for move in turn.legal if move.target is not None]
    if named := [move for move in targets if names[move.target or 0].casefold() == typed]:
        return named
    for pattern, replacement in _PHRASES.items():
        typed = re.sub(pattern, replacement, typed)
    words = typed.split()
    color = ""
    if spelt := max((word for word in words if word in _COLORS), key=len, default=None):
        color = _COLORS[spelt]
        words.remove(spelt)
    face = "".join(words)
    if not color and re.fullmatch("w[4a-z]?[rygb]", face) and not _is_held(face, turn):
        face, color = face[:-1], face[-1]
    return _spelt(face, color, turn)


def _spelt(face: str, color: str, turn: Turn) -> list[Move]:
    wild = face.startswith("w")
    card = face if wild else color + face
    kind = turn.legal[0].kind
    if not face:
        spellings = [f"color:{color}"]
    elif kind is MoveKind.GIVE:
        spellings = [f"give:{card}"]
    elif wild:
        spellings = [f"{face}:{each}" for each in ([color] if color else Color)]
    elif kind is MoveKind.TARGET and face.isdigit():
        spellings = [f"target:{face}"]
    else:
        spellings = [_SHORT.get(card, card)]
    with suppress(NotationError):
        return [Move.parse(spelling) for spelling in spellings]
    return []


def _is_held(face: str, turn: Turn) -> bool:
    """An extra card can be spelt like a wild card with a colour."""
    return face.upper() in map(str, turn.hand)

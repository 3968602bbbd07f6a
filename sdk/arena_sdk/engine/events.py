"""Events with names, read from the packed ones."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Any

from arena_sdk.engine import log
from arena_sdk.engine.cards import CARDS, COLORS, Card, Color


class EventKind(StrEnum):
    ROUND = "round"
    """A round begins, and `seat` deals."""
    CUT = "cut"
    """`seat` turned `card` in the cut for the first deal."""
    DEAL = "deal"
    FLIP = "flip"
    """`card` is the round's first card. A Wild Draw Four is put back, and another flip follows."""
    COLOR = "color"
    """`seat` named `color` for a wild first card."""
    PLAY = "play"
    DRAW = "draw"
    """`seat` drew `count` cards: by choice if `reason` is None. The count is 0 if none was left."""
    PASS = "pass"
    """Seen only by the seat that passed."""
    SKIP = "skip"
    """`seat` lost its turn."""
    REVERSE = "reverse"
    ACCEPT = "accept"
    CHALLENGE = "challenge"
    """`seat` challenged `target`, whose play was a `bluff` or not."""
    SEE = "see"
    """`seat` saw the hand of `target`, after a challenge or a peek."""
    MISSED_UNO = "missed_uno"
    GIVE = "give"
    """`seat` gave a card to `target`."""
    TARGET = "target"
    """`seat` ordered `target` to draw."""
    SWAP = "swap"
    """`seat` and `target` swapped hands."""
    ROTATE = "rotate"
    """Every hand moved to the next seat."""
    SHUFFLE_HANDS = "shuffle_hands"
    HAND = "hand"
    """The whole new hand of `seat`, after a swap, a rotation or a shuffle."""
    PEEK = "peek"
    REFILL = "refill"
    """The `count` discards under the top card became the draw pile."""
    FAULT = "fault"
    FORFEIT = "forfeit"
    """`seat` left the game, and its hand went under the draw pile."""
    OUT = "out"
    """`seat` has no card left."""
    BLOCKED = "blocked"
    SCORE = "score"
    """`points` were added to the total of `seat`."""


@dataclass(frozen=True, slots=True, repr=False)
class Event:
    """One thing that happened. A field that its kind does not use is None, or empty."""

    kind: EventKind
    seat: int | None = None
    card: Card | None = None
    color: Color | None = None
    """The colour that was named."""
    uno: bool | None = None
    jump_in: bool | None = None
    cards: tuple[Card, ...] = ()
    """The cards dealt, drawn, given, held or seen. Empty if they are hidden from this seat."""
    count: int | None = None
    """How many cards, hidden or not."""
    target: int | None = None
    reason: str | None = None
    """Why a draw was forced: `card`, `challenge`, `missed_uno` or `fault`."""
    bluff: bool | None = None
    fault: str | None = None
    points: int | None = None

    def __repr__(self) -> str:
        values = {name: getattr(self, name) for name in self.__slots__[1:]}
        used = [f"{name}={value}" for name, value in values.items() if value not in (None, ())]
        return f"Event({', '.join([self.kind, *used])})"


_RENAMED = {log.NOTHING: "draw", log.TAKE: "draw", log.MISSED: "missed_uno", log.MIX: "shuffle_hands"}
_KINDS = {getattr(log, kind.name): kind for kind in EventKind if hasattr(log, kind.name)}
_KINDS |= {code: EventKind(name) for code, name in _RENAMED.items()}
_REASONS = {
    log.FOR_CARD: "card",
    log.FOR_CHALLENGE: "challenge",
    log.FOR_MISSED_UNO: "missed_uno",
    log.FOR_FAULT: "fault",
}
_FAULTS = dict(enumerate(log.FAULTS, 1))
_OTHER = "other"
"""A reason or a fault that was added by a later release."""
_ONE_FOR_EACH_CARD = frozenset({log.DEAL, log.DRAW, log.TAKE, log.SEE, log.GIVE, log.HAND})
_ALL_BUT_VALUE = 0xFF00FFFF


def read_events(packed: Iterable[int], viewer: int | None = None) -> tuple[Event, ...]:
    """The events of a log: all of them, or as much as `viewer` saw."""
    return tuple([event for _, event in placed_events(packed, viewer)])


def placed_events(packed: Iterable[int], viewer: int | None = None) -> Iterator[tuple[int, Event]]:
    """As `read_events`, each with its position in the log. The cards of one deal or draw are one event."""
    start = 0
    run: list[int] = []
    for position, whole in enumerate(packed):
        code = whole if viewer is None else log.as_seen(whole, viewer)
        if code is None:
            continue
        if run and (code ^ run[0]) & _ALL_BUT_VALUE:
            yield start, _with_cards(*run)
            run = []
        if code & 0xFF not in _ONE_FOR_EACH_CARD:
            yield position, _single(code)
        elif run:
            run.append(code)
        else:
            start, run = position, [code]
    if run:
        yield start, _with_cards(*run)


@lru_cache(maxsize=4096)
def _with_cards(*run: int) -> Event:
    kind, seat, visible, extra = log.parts(run[0])
    return Event(
        _KINDS[kind],
        seat,
        cards=tuple([CARDS[code >> 16 & 0xFF] for code in run]) if visible else (),
        count=len(run),
        target=extra if kind in (log.SEE, log.GIVE) else None,
        reason=_REASONS.get(extra, _OTHER) if kind == log.TAKE else None,
    )


@lru_cache(maxsize=4096)
def _single(code: int) -> Event:
    kind, seat, value, extra = log.parts(code)
    details: dict[str, Any] = {}
    match kind:
        case log.CUT | log.FLIP:
            details = {"card": CARDS[value]}
        case log.PLAY:
            details = {"card": CARDS[value], "color": COLORS.get(extra & log.NAMED)}
            details |= {"uno": bool(extra & log.CALLED), "jump_in": bool(extra & log.JUMPED)}
        case log.COLOR:
            details = {"color": COLORS[value]}
        case log.NOTHING | log.REFILL:
            details = {"count": value}
        case log.CHALLENGE:
            details = {"target": value, "bluff": bool(extra)}
        case log.TARGET | log.SWAP | log.PEEK:
            details = {"target": value}
        case log.FAULT:
            details = {"fault": _FAULTS.get(value, _OTHER)}
        case log.SCORE:
            details = {"points": code >> 16}
    return Event(_KINDS[kind], None if kind in (log.FLIP, log.REFILL, log.BLOCKED) else seat, **details)

"""Reads the JSON of a replay, which may hold anything, back into packed events. See docs/results.md."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from arena_sdk.engine import CARDS, COLOR_CODES, Card, Color, log

FORMAT_VERSION = 1
_SEATLESS = ("flip", "refill", "blocked")

_PLAIN = {
    "round": log.ROUND,
    "pass": log.PASS,
    "skip": log.SKIP,
    "reverse": log.REVERSE,
    "accept": log.ACCEPT,
    "missed_uno": log.MISSED,
    "rotate": log.ROTATE,
    "shuffle_hands": log.MIX,
    "forfeit": log.FORFEIT,
    "out": log.OUT,
    "blocked": log.BLOCKED,
}
_WITH_TARGET = {"challenge": log.CHALLENGE, "target": log.TARGET, "swap": log.SWAP, "peek": log.PEEK}
_WITH_CARDS = {"deal": log.DEAL, "hand": log.HAND, "draw": log.DRAW, "see": log.SEE, "give": log.GIVE}
REASONS = {
    "card": log.FOR_CARD,
    "challenge": log.FOR_CHALLENGE,
    "missed_uno": log.FOR_MISSED_UNO,
    "fault": log.FOR_FAULT,
}
_VALUES = {str(card): code << 16 for code, card in CARDS.items()}


def check_format(replay: object) -> None:
    version = replay.get("format_version") if isinstance(replay, Mapping) else None
    if not isinstance(version, int):
        raise ValueError("this is not a replay. `arena export` writes replays.")
    if version > FORMAT_VERSION:
        raise ValueError(f"this replay is from a newer version of arena (format {version}). Upgrade arena.")


def packed_events(events: Sequence[Any], seats: int) -> list[int]:
    """A whole log. Raises ValueError, with the place."""
    packed: list[int] = []
    plays, draws, plain = _common_events(seats)
    for event in events:
        # Looking up the common events is several times faster than reading them.
        try:
            kind = event["kind"]
            if kind == "play" and "jump_in" not in event:
                packed.append(plays[event["seat"]][event["card"]][event["color"]][event["uno"]])
                continue
            if kind == "draw" and "reason" not in event and len(event["cards"]) == 1:
                packed.append(draws[event["seat"]][event["cards"][0]])
                continue
            if kind in _PLAIN:
                packed.append(plain[event["seat"]][kind])
                continue
        except (LookupError, TypeError):
            pass
        try:
            packed += pack_event(event, seats)
        except ValueError as error:
            raise ValueError(f"events.{events.index(event)}: {error}") from None
    return packed


@cache
def _common_events(seats: int) -> tuple[dict[int, Any], ...]:
    """Packed events by seat: plays by card, colour and call, draws by card, and the plain ones by kind."""

    def packed(kind: str, seat: int, **details: object) -> int:
        return pack_event({"kind": kind, "seat": seat, **details}, seats)[0]

    def plays_of(seat: int, card: Card) -> dict[str, dict[bool, int]]:
        return {
            str(color): {
                uno: packed("play", seat, card=str(card), color=color, uno=uno) for uno in (False, True)
            }
            for color in ([card.color] if card.color else Color)
        }

    plays = {seat: {str(card): plays_of(seat, card) for card in CARDS.values()} for seat in range(seats)}
    draws = {seat: {card: packed("draw", seat, cards=[card]) for card in _VALUES} for seat in range(seats)}
    plain = {seat: {kind: packed(kind, seat) for kind in _PLAIN} for seat in range(seats)}
    return plays, draws, plain


def pack_event(event: Any, seats: int) -> list[int]:
    """One for each card that it has, and none for a note. Raises ValueError."""
    kind = event.get("kind") if isinstance(event, dict) else None
    if not isinstance(kind, str):
        raise ValueError("there is no such kind of event")
    seat = 0 if kind in _SEATLESS else checked_seat(event.get("seat"), seats)
    if kind == "note":
        return []
    if kind in _PLAIN:
        return [log.event(_PLAIN[kind], seat)]
    if kind in _WITH_TARGET:
        target = checked_seat(event.get("target"), seats)
        return [log.event(_WITH_TARGET[kind], seat, target, bool(event.get("bluff")))]
    if kind in _WITH_CARDS:
        return _with_cards(_WITH_CARDS[kind], seat, event, seats)
    return [_with_value(event, seat)]


def checked_seat(seat: object, seats: int) -> int:
    if not isinstance(seat, int) or not 0 <= seat < seats:
        raise ValueError(f"a seat must be 0 to {seats - 1}")
    return seat


def _with_cards(kind: int, seat: int, event: Mapping[str, Any], seats: int) -> list[int]:
    cards, reason, extra = event.get("cards", []), event.get("reason"), 0
    if not isinstance(cards, list):
        raise ValueError("its cards must be a list")
    if kind == log.DRAW and not cards:
        return [log.event(log.NOTHING, seat)]
    if kind in (log.SEE, log.GIVE):
        extra = checked_seat(event.get("target"), seats)
    elif kind == log.DRAW and reason:
        if reason not in tuple(REASONS):
            raise ValueError("there is no such reason to draw")
        kind, extra = log.TAKE, REASONS[reason]
    base = log.event(kind, seat, 0, extra)
    try:
        return [base | _VALUES[card] for card in cards]
    except (KeyError, TypeError):  # It is spelt in another way, or is no card.
        return [base | Card.parse(card).code << 16 for card in cards]


def _with_value(event: Mapping[str, Any], seat: int) -> int:
    match event["kind"]:
        case "play":
            card = Card.parse(event.get("card", ""))
            named = COLOR_CODES[Color(event.get("color", ""))] if card.is_wild else 0
            flags = log.CALLED * bool(event.get("uno")) | log.JUMPED * bool(event.get("jump_in"))
            return log.event(log.PLAY, seat, card.code, named | flags)
        case "cut" | "flip" as kind:
            return log.event(
                log.CUT if kind == "cut" else log.FLIP, seat, Card.parse(event.get("card", "")).code
            )
        case "color":
            return log.event(log.COLOR, seat, COLOR_CODES[Color(event.get("color", ""))])
        case "fault" if event.get("fault") in log.FAULTS:
            return log.event(log.FAULT, seat, log.FAULTS.index(event["fault"]) + 1)
        case "refill":
            return log.event(log.REFILL, seat, _number(event, "count", 2**8))
        case "score":
            return log.event(log.SCORE, seat, _number(event, "points", 2**16))
    raise ValueError(f"there is no such {'fault' if event['kind'] == 'fault' else 'kind of event'}")


def _number(event: Mapping[str, Any], key: str, limit: int) -> int:
    number = event.get(key, 0)
    if not isinstance(number, int) or not 0 <= number < limit:
        raise ValueError(f"its {key} must be 0 to {limit - 1}")
    return number

"""A seat's history as text, such as `flip R5; 0 play W:G; 1 draw ?`, and back."""

import re
from collections.abc import Iterable, Iterator

from arena_sdk.engine import (
    COLOR_CODES,
    Card,
    Color,
    Event,
    EventKind,
    Move,
    MoveKind,
    NotationError,
    color_named,
    log,
)
from arena_sdk.replays.reading import REASONS

ASKED = "asked"
"""Stands where the seat had an earlier turn, so that `turn.events` begins after the last one."""
_HIDDEN = "?"
_JUMP_IN = "jump_in"
_BLUFF = "bluff"
_CODES = {kind: getattr(log, kind.name, 0) for kind in EventKind}
_CODES |= {EventKind.MISSED_UNO: log.MISSED, EventKind.SHUFFLE_HANDS: log.MIX}
_SEATLESS = (EventKind.FLIP, EventKind.REFILL, EventKind.BLOCKED)
_BARE = (log.ROUND, log.PASS, log.SKIP, log.REVERSE, log.ACCEPT, log.MISSED, log.ROTATE, log.MIX)
_BARE_ENDINGS = (log.FORFEIT, log.OUT, log.BLOCKED)
_LARGEST = 2**16 - 1


def write_event(event: Event) -> str:
    words: list[object] = [event.seat, event.kind, event.target]
    if event.kind is EventKind.PLAY:
        named = f":{event.color}" if event.color else ""
        words += [f"{event.card}{named}{'!' if event.uno else ''}", _JUMP_IN if event.jump_in else None]
    elif event.kind is EventKind.REFILL:
        words.append(event.count)
    else:
        words += event.cards or [_HIDDEN] * (event.count or 0)
        words += [event.card, event.color, event.fault, event.points, _BLUFF if event.bluff else None]
        words += ["for", event.reason] if event.reason else []
    return " ".join(str(word) for word in words if word is not None)


def read_history(text: str, seats: int) -> list[list[int]]:
    """The packed events that came with each turn. Events end at a semicolon or at the end of a line."""
    turns: list[list[int]] = [[]]
    for line in filter(None, map(str.strip, re.split(r"[;\n]", text.lower()))):
        if line == ASKED:
            turns.append([])
            continue
        try:
            turns[-1] += _read_event(line.split(), seats)
        except ValueError as error:
            raise NotationError(f"history: cannot read {line[:60]!r}: {error}") from None
    return turns


def _read_event(words: list[str], seats: int) -> Iterable[int]:
    seat = _number(words.pop(0), seats - 1) if words[0].isdigit() else None
    if not words or words[0] not in _CODES:
        raise ValueError(f"an event is a seat, then one of {', '.join(EventKind)}, then its details")
    kind = EventKind(words[0])
    if (seat is None) != (kind in _SEATLESS):
        raise ValueError(f"{kind} {'needs a' if seat is None else 'has no'} seat before it")
    return [log.event(code, seat or 0, value, extra) for code, value, extra in _parts(kind, words[1:], seats)]


def _parts(kind: EventKind, details: list[str], seats: int) -> Iterable[tuple[int, int, int]]:
    """The kind, value and extra of each packed event."""
    code = _CODES[kind]
    match code, details:
        case log.DRAW, []:
            return [(log.NOTHING, 0, 0)]
        case log.DRAW, [*cards, "for", reason] if reason in REASONS:
            return _each_card(log.TAKE, cards, REASONS[reason])
        case log.DRAW | log.DEAL | log.HAND, [_, *_]:
            return _each_card(code, details, 0)
        case log.SEE | log.GIVE, [target, _, *_]:
            return _each_card(code, details[1:], _number(target, seats - 1))
        case log.PLAY, [move, *flag] if flag in ([], [_JUMP_IN]):
            return [_play(Move.parse(move), bool(flag))]
        case log.CHALLENGE, [target, *flag] if flag in ([], [_BLUFF]):
            return [(code, _number(target, seats - 1), len(flag))]
        case _:
            return [(code, _value(code, details, seats), 0)]


def _value(code: int, details: list[str], seats: int) -> int:
    match code, details:
        case _, [] if code in _BARE + _BARE_ENDINGS:
            return 0
        case log.CUT | log.FLIP, [card]:
            return Card.parse(card).code
        case log.COLOR, [color]:
            return COLOR_CODES[Color(color.upper())]
        case log.TARGET | log.SWAP | log.PEEK, [target]:
            return _number(target, seats - 1)
        case log.REFILL | log.SCORE, [number]:
            return _number(number, _LARGEST)
        case log.FAULT, [fault] if fault in log.FAULTS:
            return log.FAULTS.index(fault) + 1
    raise ValueError("these details do not fit this kind of event. Events look like 1 play W:G and 0 draw R5")


def _each_card(code: int, cards: list[str], extra: int) -> Iterator[tuple[int, int, int]]:
    return ((code, 0 if card == _HIDDEN else Card.parse(card).code, extra) for card in cards)


def _play(move: Move, jumped: bool) -> tuple[int, int, int]:
    if move.kind is not MoveKind.PLAY or not move.card:
        raise ValueError(f"{move} does not play a card")
    return log.PLAY, move.card.code, color_named(move.code) | log.CALLED * move.uno | log.JUMPED * jumped


def _number(word: str, most: int) -> int:
    if not word.isdecimal() or int(word) > most:
        raise ValueError(f"{word} is not a number from 0 to {most}")
    return int(word)

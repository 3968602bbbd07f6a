"""The turns of a recorded game, each with the move that was made, for learning by imitation."""

from collections.abc import Mapping
from copy import deepcopy
from itertools import accumulate
from typing import Any

from arena_sdk.engine import CALL, MOVES, Move, Penalties, Rules
from arena_sdk.replays.reading import check_format, pack_event, packed_events
from arena_sdk.replays.retracing import Departure, seat_turns
from arena_sdk.turn import Turn

_KEYS = {"rules": dict, "penalties": dict, "seats": list, "events": list}
_TERMS_KEPT = 16
_known_terms: list[tuple[list[Any], Rules, Penalties]] = []


def turns(replay: Mapping[str, Any], seat: int | None = None) -> list[tuple[Turn, Move | None]]:
    """The turns that the referee sent to `seat`, or to every seat, in order, each with the bot's move.

    `replay` is one line of `arena export`, parsed by `json.loads`. A move is one of `turn.legal`, or None
    if the bot made a fault. Raises ValueError if the replay is damaged.
    """
    if isinstance(replay, str | bytes):
        raise ValueError("this is text, not a replay. Parse each line with json.loads first.")
    check_format(replay)
    for key, kind in _KEYS.items():
        if not isinstance(replay.get(key), kind):
            raise _damaged(f"{key} must be {'a list' if kind is list else 'an object'}")
    seats, events = len(replay["seats"]), replay["events"]
    try:
        rules, penalties = _terms(replay["rules"], replay["penalties"])
        rules.check_seats(seats)
        packed = packed_events(events, seats)
    except (ValueError, TypeError) as error:
        raise _damaged(str(error).rstrip(".")) from None
    if seat is not None and seat not in range(seats):
        raise ValueError(f"seat must be from 0 to {seats - 1}, not {seat!r}")
    if replay.get("played") is False:
        return []
    try:
        asked = seat_turns(packed, rules, penalties, seats, None if seat is None else int(seat))
    except Departure as error:
        raise _damaged(_place_of(error, events, seats)) from None
    empty = _empty_seats(events) if any(move is None for _, move in asked) else ()
    return [(turn, move and MOVES[move.code & ~CALL]) for turn, move in asked if turn.seat not in empty]


def _terms(*written: Any) -> tuple[Rules, Penalties]:
    """Reading the rules takes as long as the rest of a game, and a file's games mostly share them."""
    for known, rules, penalties in _known_terms:
        if known == list(written):
            return rules, penalties
    rules, penalties = Rules.from_dict(written[0]), Penalties(**written[1])
    _known_terms[:] = [(deepcopy(list(written)), rules, penalties), *_known_terms[: _TERMS_KEPT - 1]]
    return rules, penalties


def _empty_seats(events: list[Any]) -> set[int]:
    """Those whose bots had given the match up. They were sent nothing, so their faults have turn 0."""
    return {event["seat"] for event in events if event["kind"] == "fault" and event.get("turn") == 0}


def _place_of(departure: Departure, events: list[Any], seats: int) -> str:
    ends = accumulate(len(pack_event(event, seats)) for event in events)
    at = next((at for at, end in enumerate(ends) if end > departure.at), None)
    return (
        "its events end before the game does" if at is None else f"events.{at} does not follow from its rules"
    )


def _damaged(symptom: str) -> ValueError:
    return ValueError(f"this replay is damaged ({symptom}).")

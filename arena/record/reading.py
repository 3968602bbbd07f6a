"""A replay as a record again: the inverse of `arena.record.replay`, for JSON that may hold anything."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from arena.errors import InputError
from arena.record import keys
from arena.record.game import FIRST_LUCK_NETWORK, LUCK_SCALE, MICROSECONDS, Fault, Note, Record
from arena.record.identity import Version, parse_game_id
from arena.record.packing import pack_events
from arena.record.replay import Origin
from arena_sdk.engine import Penalties, Rules
from arena_sdk.engine.moves import MAX_SEATS
from arena_sdk.replays.reading import check_format, checked_seat, pack_event

_Count = Annotated[int, Field(ge=0, lt=2**53)]
_Figure = Annotated[float, Field(gt=-1e12, lt=1e12)]


def _at_most(count: int) -> BeforeValidator:
    """Checked before the items, since pydantic makes a large error for each one that is wrong."""

    def check(value: object) -> object:
        if isinstance(value, list) and len(value) > count:
            raise ValueError(f"it can have {count:,} items at most")
        return value

    return BeforeValidator(check)


_Item = TypeVar("_Item")
_BySeat = Annotated[list[_Item], _at_most(MAX_SEATS)]


class SavedGame(NamedTuple):
    record: Record
    origin: Origin


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class _Event(_Strict):
    kind: str
    seat: _Count | None = None
    target: _Count | None = None
    card: str = ""
    cards: Annotated[list[str], _at_most(1000)] = []
    color: str = ""
    count: Annotated[int, Field(ge=0, lt=2**8)] = 0
    points: Annotated[int, Field(ge=0, lt=2**16)] = 0
    uno: bool = False
    jump_in: bool = False
    bluff: bool = False
    reason: Literal["card", "challenge", "missed_uno", "fault"] | None = None
    fault: str = ""
    turn: _Count = 0
    cause: str = ""
    detail: str = ""
    text: str = ""


class _Timings(_Strict):
    decisions: _BySeat[_Count]
    thinking: _BySeat[_Figure]
    slowest: _BySeat[_Figure]


class _Replay(_Strict):
    id: str
    match_key: str
    season: _Count | None
    voided: str | None
    rules: dict[str, Any]
    penalties: dict[str, Any]
    seats: _BySeat[str]
    renamed: _BySeat[_Count] = []
    versions: _BySeat[_Count]
    winner: _Count | None
    places: _BySeat[_Count]
    scores: _BySeat[_Count]
    turns: _Count
    played: bool
    luck: _BySeat[_Figure]
    luck_network: _Count = FIRST_LUCK_NETWORK
    timings: _Timings
    events: list[Any]


def read_replay(value: object, later_events: Iterable[object] = ()) -> SavedGame:
    """It checks the form, and not whether the game could have been played. Errors name no file.

    `later_events` follow those in `value`, and are read one at a time, after all else has passed.
    """
    try:
        check_format(value)
    except ValueError as error:
        raise InputError(str(error)) from None
    try:
        return _saved_game(_Replay.model_validate(value), later_events)
    except ValidationError as error:
        symptom = _first_symptom(error)
    except (ValueError, TypeError) as error:
        symptom = str(error).rstrip(".")
    raise InputError(f"this replay is damaged ({symptom}).")


def _first_symptom(error: ValidationError, *place: object) -> str:
    first = error.errors()[0]
    return f"{'.'.join(map(str, (*place, *first['loc'])))}: {first['msg'].lower()}"


def _saved_game(replay: _Replay, later_events: Iterable[object]) -> SavedGame:
    rules, seats, timings = Rules.from_dict(replay.rules), len(replay.seats), replay.timings
    rules.check_seats(seats)
    if any(len(row) != seats for row in (replay.versions, replay.places, replay.scores, replay.luck)) or any(
        len(row) != seats for row in vars(timings).values()
    ):
        raise ValueError("its lists do not have one value for each seat")
    tag, number = parse_game_id(replay.id)
    seating = keys.seating(number, seats)
    events, faults, notes = _read_events(chain(replay.events, later_events), seats)
    record = Record(
        number=number,
        seating=seating,
        places=tuple(replay.places),
        winner=None if replay.winner is None else checked_seat(replay.winner, seats),
        scores=tuple(replay.scores),
        turns=replay.turns,
        decisions=tuple(timings.decisions),
        thinking=tuple(round(time * MICROSECONDS) for time in timings.thinking),
        slowest=tuple(round(time * MICROSECONDS) for time in timings.slowest),
        luck=tuple(round(luck * LUCK_SCALE) for luck in replay.luck),
        sandbox="",
        events=pack_events(events if replay.played else ()),
        faults=tuple(faults if replay.played else (fault._replace(event=0) for fault in faults)),
        notes=tuple(notes),
        played=replay.played,
        luck_network=replay.luck_network,
    )
    lineup = tuple(Version(replay.seats[at], replay.versions[at]) for at in map(seating.index, range(seats)))
    penalties = Penalties(**replay.penalties)
    renamed = frozenset(seating[checked_seat(seat, seats)] for seat in replay.renamed)
    return SavedGame(
        record, Origin(tag, replay.match_key, lineup, rules, penalties, replay.season, replay.voided, renamed)
    )


def _read_events(events: Iterable[object], seats: int) -> tuple[Sequence[int], list[Fault], list[Note]]:
    packed = array("I")
    faults, notes = [], []
    for at, value in enumerate(events):
        try:
            event = _Event.model_validate(value)
            codes, seat = pack_event(value, seats), event.seat or 0
            if event.kind == "note":
                notes.append(Note(seat, event.turn, len(packed), event.text))
            elif event.kind == "fault":
                faults.append(Fault(seat, event.fault, event.turn, len(packed), event.cause, event.detail))
            packed.extend(codes)
        except ValidationError as error:
            raise ValueError(_first_symptom(error, "events", at)) from None
        except ValueError as error:
            raise ValueError(f"events.{at}: {error}") from None
    return packed, faults, notes

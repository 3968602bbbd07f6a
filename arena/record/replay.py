"""A record as a replay: the JSON that `export` writes and the viewers draw. docs/results.md describes it."""

from dataclasses import dataclass
from typing import Any

from arena.record.game import LUCK_SCALE, MICROSECONDS, Fault, Note, Record
from arena.record.identity import Version, game_id
from arena.record.packing import unpack_events
from arena_sdk.engine import Event, EventKind, Penalties, Rules, placed_events
from arena_sdk.replays.reading import FORMAT_VERSION

Replay = dict[str, Any]
ReplayEvent = dict[str, Any]

_AS_THEY_ARE = ("target", "reason", "bluff", "fault", "points")
_HOLDING_CARDS = {EventKind.DEAL, EventKind.DRAW, EventKind.SEE, EventKind.GIVE, EventKind.HAND}


@dataclass(frozen=True)
class Origin:
    """The match that a record comes from."""

    tag: str
    key: str
    """The text of its `MatchKey`. It is empty outside a ladder."""
    lineup: tuple[Version, ...]
    rules: Rules
    penalties: Penalties
    season: int | None = None
    voided: str | None = None
    renamed: frozenset[int] = frozenset()
    """The positions at which `lineup` has a bot's new name, and the key its first one."""


def replay_json(record: Record, origin: Origin, *, private: bool = False) -> Replay:
    """`private` adds the bots' own words: notes and tracebacks. Damaged events raise ValueError.

    All but `timings` is the same whenever and wherever a game is played.
    """
    seats = [origin.lineup[position] for position in record.seating]
    renamed = [seat for seat, position in enumerate(record.seating) if position in origin.renamed]
    return {
        "format_version": FORMAT_VERSION,
        "id": game_id(origin.tag, record.number),
        "match_key": origin.key,
        "season": origin.season,
        "voided": origin.voided,
        "rules": origin.rules.to_dict(),
        "penalties": dict(vars(origin.penalties)),
        "seats": [bot.name for bot in seats],
        **({"renamed": renamed} if renamed else {}),
        "versions": [bot.number for bot in seats],
        "winner": record.winner,
        "places": list(record.places),
        "scores": list(record.scores),
        "turns": record.turns,
        "played": record.played,
        "luck": [luck / LUCK_SCALE for luck in record.luck],
        "luck_network": record.luck_network,
        "timings": {
            "decisions": list(record.decisions),
            "thinking": [time / MICROSECONDS for time in record.thinking],
            "slowest": [time / MICROSECONDS for time in record.slowest],
        },
        "events": _events(record, private),
    }


def _events(record: Record, private: bool) -> list[ReplayEvent]:
    if not record.played:
        return [_fault(fault, private) for fault in record.faults]
    faults = {fault.event: fault for fault in record.faults}
    notes = sorted(record.notes, key=lambda note: note.event)[::-1] if private else []
    events = []
    for position, event in placed_events(unpack_events(record.events)):
        while notes and notes[-1].event <= position:
            events.append(_note(notes.pop()))
        explained = event.kind is EventKind.FAULT and position in faults
        events.append(_fault(faults[position], private) if explained else event_json(event))
    return events + [_note(note) for note in reversed(notes)]


def event_json(event: Event) -> ReplayEvent:
    """For an event as one seat saw it, `count` stands in for the `cards` that were hidden."""
    written: ReplayEvent = {"kind": event.kind.value}
    if event.seat is not None:
        written["seat"] = event.seat
    if event.card is not None:
        written["card"] = str(event.card)
    if event.kind is EventKind.PLAY and event.card:
        written |= {"color": str(event.color or event.card.color), "uno": event.uno}
        return written | {"jump_in": True} if event.jump_in else written
    if event.color is not None:
        written["color"] = event.color.value
    if event.kind in _HOLDING_CARDS and event.count == len(event.cards):
        written["cards"] = list(map(str, event.cards))
    elif event.count is not None:
        written["count"] = event.count
    for name in _AS_THEY_ARE:
        if (value := getattr(event, name)) is not None:
            written[name] = value
    return written


def _fault(fault: Fault, private: bool) -> ReplayEvent:
    written = {
        "kind": "fault",
        "seat": fault.seat,
        "fault": fault.kind,
        "turn": fault.turn,
        "cause": fault.cause,
    }
    return written | {"detail": fault.detail} if private and fault.detail else written


def _note(note: Note) -> ReplayEvent:
    return {"kind": "note", "seat": note.seat, "turn": note.turn, "text": note.text}

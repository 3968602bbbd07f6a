"""Plays a stored game again through the engine, to check it."""

from arena.record.game import Fault, Record
from arena.record.keys import deck_key, seating
from arena.record.packing import unpack_events
from arena.record.replay import Origin
from arena_sdk.engine import Table, log, new_game


def differences(record: Record, origin: Origin, seed: str) -> str | None:
    """How the record departs from what the seed and its own moves lead to. None if it does not.

    Luck is left to the caller, since it is measured for many games at once.
    """
    seats = len(origin.lineup)
    if record.seating != seating(record.number, seats):
        return "the bots are in the wrong seats for its game number"
    try:
        events = unpack_events(record.events)
    except ValueError as error:
        return str(error)
    if not record.played:
        return "it was never played, but it has events" if events else _unplayed_differences(record)
    table = Table(new_game(origin.rules, seats, deck_key(seed, origin.key, record.number)), origin.penalties)
    state = table.state
    faults = [
        (seat, table.asked[seat], len(state.log)) for seat, _, move in table.retrace(events) if move is None
    ]
    for number, (due, stored) in enumerate(zip(state.log, events, strict=False), 1):
        if due != stored:
            return f"event {number} does not match the seed and the rules"
    if len(state.log) != len(events) or state.places is None:
        return "its events do not end where the game does"
    if (record.places, record.winner, record.scores) != (state.places, state.winner, state.scores):
        return "its result does not match its moves"
    if (record.turns, record.decisions) != (state.earlier_turns + state.turns, tuple(table.asked)):
        return "its counts of turns and decisions do not match its moves"
    if len(record.faults) != len(faults) or not all(
        _is_fault(fault, seat, turn, at, events[at])
        for fault, (seat, turn, at) in zip(record.faults, faults, strict=True)
    ):
        return "its faults do not match its events"
    for seat in record.empty_seats:
        if sum(fault.seat == seat and not fault.turn for fault in record.faults) != table.asked[seat]:
            return "a bot that had left the match made a move"
    return None


def _is_fault(fault: Fault, seat: int, turn: int, at: int, event: int) -> bool:
    """The seat of a bot that has left the match is never asked, so its crashes have turn 0."""
    kind = log.FAULTS[log.parts(event)[2] - 1]
    turns = (turn, 0) if kind == "crash" else (turn,)
    return (fault.seat, fault.kind, fault.event) == (seat, kind, at) and fault.turn in turns


def _unplayed_differences(record: Record) -> str | None:
    absent, seats = record.absent, range(len(record.seating))
    present = [seat for seat in seats if seat not in absent]
    places = tuple(len(present) + 1 if seat in absent else 1 for seat in seats)
    if (record.places, record.winner) != (places, present[0] if len(present) == 1 else None):
        return "it was never played, and its result is not that of a forfeit"
    if any(
        (record.turns, *record.scores, *record.decisions, *record.thinking, *record.slowest, *record.luck)
    ):
        return "it was never played, but it has turns, points, times or luck"
    if any(fault.seat not in absent or (fault.kind, fault.turn) != ("crash", 0) for fault in record.faults):
        return "it was never played, but it has a fault other than a failed start"
    return None

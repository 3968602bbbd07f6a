"""Plays a stored game again through the engine, to check it."""

from arena.record.game import Record
from arena.record.keys import deck_key, seating
from arena.record.packing import unpack_events
from arena.record.replay import Origin
from arena_sdk.engine import Table, new_game


def differences(record: Record, origin: Origin, seed: str) -> str | None:
    """How the record departs from what the seed and its own moves lead to. None if it does not."""
    seats = len(origin.lineup)
    if record.seating != seating(record.number, seats):
        return "the bots are in the wrong seats for its game number"
    try:
        events = unpack_events(record.events)
    except ValueError as error:
        return str(error)
    if not record.played:
        return "it was never played, but it has events" if events else None
    table = Table(new_game(origin.rules, seats, deck_key(seed, origin.key, record.number)), origin.penalties)
    for _ in table.retrace(events):
        pass
    state = table.state
    for number, (due, stored) in enumerate(zip(state.log, events, strict=False), 1):
        if due != stored:
            return f"event {number} does not match the seed and the rules"
    if len(state.log) != len(events) or state.places is None:
        return "its events do not end where the game does"
    if (record.places, record.winner, record.scores) != (state.places, state.winner, state.scores):
        return "its result does not match its moves"
    return None

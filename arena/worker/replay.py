"""Plays a stored game again through the engine, to check it."""

from arena.config.settings import Settings
from arena.record.game import Record
from arena.record.keys import deck_key, seating
from arena.record.packing import unpack_events
from arena_sdk.engine.rounds import new_game
from arena_sdk.engine.table import Table


def fresh_table(settings: Settings, seed: str, match_key: str, number: int) -> Table:
    """The game as it was dealt. `Table.retrace` then takes it through its stored events."""
    key = deck_key(seed, match_key, number)
    return Table(new_game(settings.rules, settings.seats, key), settings.penalties)


def differences(record: Record, settings: Settings, seed: str, match_key: str) -> str | None:
    """How the record departs from what the seed and its own moves lead to. None if it does not."""
    if record.seating != seating(record.number, settings.seats):
        return "the bots are not in the seats that its number gives them"
    try:
        events = unpack_events(record.events)
    except ValueError as error:
        return str(error)
    if not record.played:
        return "it was never played, and yet it has events" if events else None
    table = fresh_table(settings, seed, match_key, record.number)
    for _ in table.retrace(events):
        pass
    state = table.state
    for number, (due, stored) in enumerate(zip(state.log, events, strict=False), 1):
        if due != stored:
            return f"event {number} is not what the seed and the rules give"
    if len(state.log) != len(events) or state.places is None:
        return "its events do not end where the game does"
    if (record.places, record.winner, record.scores) != (state.places, state.winner, state.scores):
        return "its result is not the one that its moves lead to"
    return None

"""Stored games as a flat table, with a row a game. docs/results.md describes the columns."""

from collections.abc import Iterator

from arena.record.game import LUCK_SCALE, MICROSECONDS, Record
from arena.record.identity import game_id
from arena.record.replay import Origin
from arena.report.replays.stored import every_record
from arena.report.sheets import Value
from arena.store.store import Store

_OF_A_GAME = ("id", "season", "voided", "played", "seats", "turns", "winner", "winner_seat")
_OF_A_SEAT = ("bot", "version", "place", "score", "luck", "faults", "decisions", "thinking", "slowest")
_PRIVATE = ("notes", "traceback")
_LONGEST_CELL = 3000
"""In characters. Excel holds 32,767, and one that cannot be printed is written as up to ten."""


def game_table(store: Store, *, private: bool) -> Iterator[list[Value]]:
    """The headings, and then the games in the order of `every_record`. Read it within one snapshot."""
    seats = max((season.settings.seats for season in store.seasons.all()), default=2)
    of_a_seat = _OF_A_SEAT + _PRIVATE * private
    headings: list[Value] = [*_OF_A_GAME, *(f"{name}_{seat}" for seat in range(seats) for name in of_a_seat)]
    yield headings
    for record, origin in every_record(store):
        row = _game(record, origin)
        for seat in range(len(record.seating)):
            row += _seat(record, origin, seat) + (_own_words(record, seat) if private else [])
        yield row + [None] * (len(headings) - len(row))


def _game(record: Record, origin: Origin) -> list[Value]:
    winner = None if record.winner is None else origin.lineup[record.seating[record.winner]].name
    return [
        game_id(origin.tag, record.number),
        origin.season,
        int(origin.voided is not None),
        int(record.played),
        len(record.seating),
        record.turns,
        winner,
        record.winner,
    ]


def _seat(record: Record, origin: Origin, seat: int) -> list[Value]:
    bot = origin.lineup[record.seating[seat]]
    return [
        bot.name,
        bot.number,
        record.places[seat],
        record.scores[seat],
        record.luck[seat] / LUCK_SCALE,
        sum(fault.seat == seat for fault in record.faults),
        record.decisions[seat],
        record.thinking[seat] / MICROSECONDS,
        record.slowest[seat] / MICROSECONDS,
    ]


def _own_words(record: Record, seat: int) -> list[Value]:
    notes = " | ".join(note.text for note in record.notes if note.seat == seat)
    traceback = next((fault.detail for fault in record.faults if fault.seat == seat and fault.detail), "")
    return [notes[:_LONGEST_CELL], traceback[-_LONGEST_CELL:]]

"""Finds the turn at which NEW and OLD first made different moves on one deal."""

from collections.abc import Sequence
from dataclasses import dataclass

from arena.matches.compare.design import NEW, Design, Pairing
from arena.matches.example_turns import command_to_open
from arena.record.game import Record
from arena.record.identity import game_id
from arena.record.packing import event_planes, unpack_events
from arena.record.replay import Origin
from arena.record.turns import describe_position, turns_of
from arena_sdk.engine import log


@dataclass(frozen=True)
class Difference:
    """Both bots had been shown exactly the same until this turn."""

    game: str
    """The id of NEW's game."""
    turn: int
    hand: str
    top: str
    new: str
    """NEW's move, or `fault`."""
    old: str
    command: str | None
    """It opens NEW's turn. None if the game could not be kept."""


def differ(games: Sequence[Record]) -> bool:
    """Two machines may pack the same events differently."""
    first = games[0].events
    return any(game.events != first and event_planes(game.events) != event_planes(first) for game in games)


def first_difference(design: Design, pairing: Pairing, games: Sequence[Record]) -> Difference | None:
    """None if the games first parted where one bot differed from itself, as a clock can make it."""
    columns = zip(*(unpack_events(game.events) for game in games), strict=False)
    events = next((column for column in columns if len(set(column)) > 1), None)
    if events is None:
        return None
    seat = log.parts(events[0])[1]  # A move's first event is at the seat that made it.
    bots = [table.bots[game.seating[seat]] for table, game in zip(pairing.tables, games, strict=True)]
    if NEW not in bots:
        return None
    own = bots.index(NEW)
    others = [at for at, bot in enumerate(bots) if bot in design.old and events[at] != events[own]]
    if not others:
        return None
    table, settings = pairing.tables[own], design.spec.template.settings
    new, old = (turns_of(games[at], seat, settings.rules, settings.penalties) for at in (own, others[0]))
    origin = Origin(table.tag, "", table.spec.lineup, settings.rules, settings.penalties)
    for number, (asked, olds) in enumerate(zip(new, old, strict=False), 1):
        if asked.move != olds.move:
            position = describe_position(asked.turn, table.spec.names)
            return Difference(
                game=game_id(table.tag, games[own].number),
                turn=number,
                hand=position["hand"],
                top=position["top"],
                new=str(asked.move or "fault"),
                old=str(olds.move or "fault"),
                command=command_to_open(games[own], origin, seat, number),
            )
    return None

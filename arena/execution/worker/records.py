"""Turns the referee's games into records."""

from collections.abc import Sequence

from arena.execution.block import Block
from arena.luck import measure_luck
from arena.luck.values import NEWEST_NETWORK
from arena.record.game import Record
from arena.record.packing import pack_events
from arena.referee.game import RefereedGame


def records_of(games: Sequence[RefereedGame], block: Block) -> list[Record]:
    if not games:
        return []
    logs, network = [game.table.state.log for game in games], block.luck_network or NEWEST_NETWORK
    lucks = measure_luck(logs, block.settings.rules, block.settings.seats, network)
    return [_record(game, luck, network, block.sandbox) for game, luck in zip(games, lucks, strict=True)]


def _record(game: RefereedGame, luck: tuple[int, ...], network: int, sandbox: str) -> Record:
    state = game.table.state
    return Record(
        number=game.deal.number,
        seating=game.deal.seating,
        places=state.places or (),
        winner=state.winner,
        scores=state.scores,
        turns=state.earlier_turns + state.turns,
        decisions=tuple(game.table.asked),
        thinking=tuple(game.thinking),
        slowest=tuple(game.slowest),
        luck=luck,
        sandbox=sandbox,
        events=pack_events(state.log),
        faults=tuple(game.faults),
        notes=tuple(game.notes),
        luck_network=network,
    )


def unplayed(number: int, block: Block) -> Record:
    """A game of a walkover."""
    seats, given_up = block.seating(number), block.given_up
    sound = len(seats) - len(given_up)
    places = tuple(sound + 1 if position in given_up else 1 for position in seats)
    zeros = (0,) * len(seats)
    return Record(
        number=number,
        seating=seats,
        places=places,
        winner=places.index(1) if sound == 1 else None,
        scores=zeros,
        turns=0,
        decisions=zeros,
        thinking=zeros,
        slowest=zeros,
        luck=zeros,
        sandbox=block.sandbox,
        events=pack_events(()),
        played=False,
    )

"""A game's turns as one seat was shown them, rebuilt from its events. It needs no seed."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.record.game import Record
from arena.record.packing import unpack_events
from arena.text import plural
from arena_sdk.engine import Decision, Move, Penalties, Rules
from arena_sdk.replays.retracing import seat_turns
from arena_sdk.turn import Turn

_QUESTIONS = {
    Decision.TURN: "play a card, or draw",
    Decision.DRAWN: "play the card just drawn, or keep it",
    Decision.ANSWER: "answer the draw card",
    Decision.COLOR: "name the colour for the wild first card",
    Decision.GIFT: "give a card to the seat that did not call UNO",
    Decision.JUMP_IN: "jump in with a card identical to the top card, or pass",
    Decision.SWAP: "choose whom to swap hands with",
    Decision.ORDER: "choose who must draw a card",
    Decision.PEEK: "choose whose hand to see",
}


class Asked(NamedTuple):
    turn: Turn
    move: Move | None
    """None for a fault."""


def turns_of(record: Record, seat: int, rules: Rules, penalties: Penalties) -> list[Asked]:
    """Turn 1 is first. Raises ValueError if the rules do not lead to the record's events."""
    if not record.played:
        return []
    turns = seat_turns(unpack_events(record.events), rules, penalties, len(record.seating), seat)
    return [Asked(*each) for each in turns]


def describe_position(turn: Turn, names: Sequence[str]) -> dict[str, str]:
    """Labels with their values. `names` are by seat."""
    seats = len(names)
    following = [(turn.seat + step * turn.direction) % seats for step in range(1, seats)]
    others = [f"{names[seat]} has {plural(turn.counts[seat], 'card')}" for seat in following]
    named = f", and the colour is {turn.color.name.lower()}" if turn.top.is_wild and turn.color else ""
    return {
        "top": f"{turn.top}{named}" + f", with {turn.owed} to draw" * bool(turn.owed),
        "hand": " ".join(map(str, sorted(turn.hand))),
        "others": ", then ".join(others),
        "asked to": _QUESTIONS[turn.decision],
        "legal": " ".join(map(str, turn.legal)),
    }

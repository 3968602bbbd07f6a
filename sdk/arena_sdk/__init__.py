"""All that a UNO bot needs: subclass `Bot`, and choose a `Move` for each `Turn`."""

from arena_sdk.bot import Bot, Result, Start
from arena_sdk.engine import (
    Card,
    Color,
    Decision,
    Event,
    EventKind,
    ExtraCard,
    Game,
    IllegalMove,
    Move,
    MoveKind,
    NotationError,
    Rules,
    RulesError,
)
from arena_sdk.game_turns import turn_of
from arena_sdk.turn import Turn

Game._turn_of = turn_of

__all__ = [
    "Bot",
    "Card",
    "Color",
    "Decision",
    "Event",
    "EventKind",
    "ExtraCard",
    "Game",
    "IllegalMove",
    "Move",
    "MoveKind",
    "NotationError",
    "Result",
    "Rules",
    "RulesError",
    "Start",
    "Turn",
]

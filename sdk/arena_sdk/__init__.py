"""All that a UNO bot needs: subclass `Bot`, and choose a `Move` for each `Turn`."""

from arena_sdk.bot import Bot, Result, Start
from arena_sdk.engine.cards import Card, Color, NotationError
from arena_sdk.engine.events import Event, EventKind
from arena_sdk.engine.extras import ExtraCard
from arena_sdk.engine.game import Game, IllegalMove
from arena_sdk.engine.moves import Move, MoveKind
from arena_sdk.engine.rules import Rules, RulesError
from arena_sdk.engine.state import Decision
from arena_sdk.turn import Turn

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

"""The one UNO engine: standard library only, with no I/O and no clock.

Inside, a card is a byte, a hand or a pile is `bytes`, and moves and events are small integers. `Card`,
`Move`, `Event` and `Game` are their named forms.

A move goes `flow` -> `effects` -> `rounds`, each changing a `State`, until `choices` asks the next question.

The rest of the project imports only what is named here. `log` and `moves` hold the codes of events and moves.
"""

from arena_sdk.engine import log, moves
from arena_sdk.engine.cards import (
    CARDS,
    COLOR_CODES,
    COLOR_OF,
    COLORS,
    DRAW_TWO,
    FIRST_EXTRA,
    RANK_OF,
    SKIP,
    SYMBOLS,
    WILD,
    WILD_FOUR,
    Card,
    Color,
    NotationError,
    cards_of,
    holds_color,
)
from arena_sdk.engine.choices import ask_decision, fits
from arena_sdk.engine.effects import QUESTIONS
from arena_sdk.engine.events import Event, EventKind, placed_events, read_events
from arena_sdk.engine.extras import ExtraCard
from arena_sdk.engine.flow import make_move
from arena_sdk.engine.game import Cards, Game, IllegalMove, key_of
from arena_sdk.engine.hands import follow_hands, hand_changes
from arena_sdk.engine.moves import CALL, MAX_SEATS, MOVES, Move, MoveKind, color_named, plays_of, unpack_legal
from arena_sdk.engine.options import RulesError, draw_amount
from arena_sdk.engine.penalties import Penalties
from arena_sdk.engine.presets import PRESETS
from arena_sdk.engine.refusals import broken_rule
from arena_sdk.engine.rounds import begin_game, new_game
from arena_sdk.engine.rules import Rules
from arena_sdk.engine.shuffle import shuffled
from arena_sdk.engine.state import ANSWER, COLOR, DECISIONS, DRAWN, GIFT, JUMP_IN, Decision, State
from arena_sdk.engine.table import Table, View, view_of

__all__ = [
    "ANSWER", "CALL", "CARDS", "COLOR", "COLORS", "COLOR_CODES", "COLOR_OF", "DECISIONS", "DRAWN", "DRAW_TWO",
    "FIRST_EXTRA", "GIFT", "JUMP_IN", "MAX_SEATS", "MOVES", "PRESETS", "QUESTIONS", "RANK_OF", "SKIP",
    "SYMBOLS", "WILD", "WILD_FOUR", "Card", "Cards", "Color", "Decision", "Event", "EventKind", "ExtraCard",
    "Game", "IllegalMove", "Move", "MoveKind", "NotationError", "Penalties", "Rules", "RulesError", "State",
    "Table", "View", "ask_decision", "begin_game", "broken_rule", "cards_of", "color_named", "draw_amount",
    "fits", "follow_hands", "hand_changes", "holds_color", "key_of", "log", "make_move", "moves",
    "new_game", "placed_events", "plays_of", "read_events", "shuffled", "unpack_legal", "view_of",
]  # fmt: skip

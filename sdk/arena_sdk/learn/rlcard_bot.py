"""Shows a turn to an agent of RLCard 1.2 as its own UNO environment would."""

from collections import Counter, OrderedDict
from typing import Any, ClassVar

from arena_sdk.bot import Bot
from arena_sdk.engine import SYMBOLS, Card, Color, Decision, EventKind, Move
from arena_sdk.turn import Turn

_COLORS = "rgby"
_KINDS = (*"0123456789", "skip", "reverse", "draw_2", "wild", "wild_draw_4")
_KIND_OF = dict(zip([*SYMBOLS, "W", "W4"], _KINDS, strict=True))
_ACTIONS = [*(f"{color}-{kind}" for color in _COLORS for kind in _KINDS), "draw"]
_NUMBERS = {name: number for number, name in enumerate(_ACTIONS)}


class RLCardBot(Bot):
    """Subclass it and set `agent` to an RLCard agent, which is used unchanged. It needs numpy.

    The agent is offered only what RLCard's rules allow: a Wild Draw Four when no other card is playable,
    and a draw when none is. At decisions that RLCard does not have, the bot makes the default move.
    """

    agent: ClassVar[Any]

    def play(self, turn: Turn) -> Move:
        import numpy as np

        if turn.decision not in (Decision.TURN, Decision.DRAWN) or not turn.plays:
            return turn.default
        offered = _offered(turn)
        np.random.seed(self.rng.getrandbits(32))  # RLCard's agents use numpy's global generator
        action, _ = self.agent.eval_step(_state(turn, [name for name, _ in offered]))
        for name, move in offered:
            if action == (name if self.agent.use_raw else _NUMBERS[name]):
                return move
        raise ValueError(f"the agent chose {action!r}, but was offered {[name for name, _ in offered]}")


def _name(card: Card, named: Color | None = None) -> str:
    """RLCard gives every wild card some colour, even in a hand. An extra card passes for a Wild."""
    return f"{(card.color or named or Color.RED).lower()}-{_KIND_OF.get(card.symbol, 'wild')}"


def _offered(turn: Turn) -> list[tuple[str, Move]]:
    """In the order of the hand, a coloured card as often as it is held."""
    offered = []
    for position, card in enumerate(hand := turn.hand):
        if card.color or card not in hand[:position]:
            plays = [(_name(card, move.color), move) for move in turn.plays if move.card is card]
            offered += sorted(plays, key=lambda play: _NUMBERS[play[0]])
    return [play for play in offered if not play[0].endswith("wild_draw_4")] or offered


def _state(turn: Turn, legal: list[str]) -> dict[str, Any]:
    import numpy as np

    hand, target = [_name(card) for card in turn.hand], _name(turn.top, turn.color)
    planes = np.zeros((4, len(_COLORS), len(_KINDS)), dtype=int)
    for name, held in Counter(hand).items():
        color, kind = divmod(_NUMBERS[name], len(_KINDS))
        planes[(1, slice(None), kind) if "wild" in name else (min(held, 2), color, kind)] = 1
    planes[0] = 1 - planes[1] - planes[2]
    planes[3].flat[_NUMBERS[target]] = 1
    played, record = _past(turn)
    raw = {"hand": hand, "target": target, "played_cards": played, "legal_actions": legal}
    raw_seats = {"num_cards": list(turn.counts), "num_players": len(turn.counts), "current_player": turn.seat}
    return {
        "obs": planes,
        "legal_actions": OrderedDict.fromkeys(_NUMBERS[name] for name in legal),
        "raw_obs": {**raw, **raw_seats},
        "raw_legal_actions": legal.copy(),
        "action_record": record,
    }


def _past(turn: Turn) -> tuple[list[str], list[tuple[int | None, str]]]:
    """The discards with the top card, and who did what in this round."""
    played: list[str] = []
    record: list[tuple[int | None, str]] = []
    for event in turn.history:
        if event.kind is EventKind.FLIP and event.card:
            played, record = [_name(event.card)], []
        elif event.kind is EventKind.PLAY and event.card:
            played.append(_name(event.card, event.color))
            record.append((event.seat, played[-1]))
        elif event.kind is EventKind.DRAW and event.reason is None:
            record.append((event.seat, "draw"))
        elif event.kind is EventKind.REFILL:
            played = played[-1:]
    return played, record

"""Sorts the turns at which a bot and the reference disagree into habits.

The groups are coarse on purpose: one flaw that was spread over several would look cheap in each.
"""

from enum import StrEnum, auto

from arena_sdk.engine import Decision, Move, MoveKind


class Habit(StrEnum):
    DRAWS = auto()
    DOES_NOT_WAIT = auto()
    KEEPS_DRAWN_CARD = auto()
    PLAYS_DRAWN_CARD = auto()
    SPENDS_WILD = auto()
    KEEPS_WILD = auto()
    ACTION_FIRST = auto()
    NUMBER_FIRST = auto()
    OTHER_CARD = auto()
    OTHER_COLOR = auto()
    DOES_NOT_CHALLENGE = auto()
    CHALLENGES = auto()
    DOES_NOT_STACK = auto()
    STACKS = auto()
    DOES_NOT_JUMP_IN = auto()
    JUMPS_IN = auto()
    OTHER_GIFT = auto()
    OTHER_TARGET = auto()
    FORGETS_UNO = auto()


def kind_of(move: Move) -> str:
    """
    >>> [kind_of(Move.parse(move)) for move in ("R7", "GS", "W4:B", "draw", "give:W")]
    ['number', 'action', 'wild', 'draw', 'give']
    """
    if move.kind is not MoveKind.PLAY or move.card is None:
        return move.kind.value
    return "wild" if move.card.is_wild else "action" if move.card.number is None else "number"


def habit_of(decision: Decision, played: Move, advised: Move) -> Habit:
    """The two moves differ in more than the call of UNO."""
    if played.color and played.card == advised.card:
        return Habit.OTHER_COLOR
    own, other = kind_of(played), kind_of(advised)
    match decision:
        case Decision.TURN | Decision.DRAWN if own == "wild":
            return Habit.SPENDS_WILD
        case Decision.TURN:
            return _on_a_turn(own, other)
        case Decision.DRAWN:
            return Habit.KEEPS_DRAWN_CARD if own == "pass" else Habit.PLAYS_DRAWN_CARD
        case Decision.ANSWER if own == "accept":
            return Habit.DOES_NOT_CHALLENGE if other == "challenge" else Habit.DOES_NOT_STACK
        case Decision.ANSWER:
            return Habit.CHALLENGES if own == "challenge" else Habit.STACKS
        case Decision.JUMP_IN:
            return Habit.DOES_NOT_JUMP_IN if own == "pass" else Habit.JUMPS_IN
        case Decision.GIFT:
            return Habit.OTHER_GIFT
        case _:
            return Habit.OTHER_TARGET


def _on_a_turn(own: str, other: str) -> Habit:
    if own == "draw":
        return Habit.DRAWS
    if other == "draw":
        return Habit.DOES_NOT_WAIT
    if other == "wild":
        return Habit.KEEPS_WILD
    if own == other:
        return Habit.OTHER_CARD
    return Habit.ACTION_FIRST if own == "action" else Habit.NUMBER_FIRST


def could_show(habit: Habit, decision: Decision, played: Move, legal: tuple[Move, ...]) -> bool:
    """Whether some advice would make this move an instance of `habit`."""
    if habit is Habit.FORGETS_UNO:
        return played.kind is MoveKind.PLAY and not played.uno
    called = played.with_uno()
    return any(habit_of(decision, played, move) is habit for move in legal if move.with_uno() is not called)

"""What a review asks of a worker, and what it gets back beside each game's record."""

from collections import Counter
from typing import NamedTuple

from arena.record.game import Fault
from arena.referee.review.habits import Habit

REVIEWED = 0
"""The bot's position in the line-up. The reference is last, and has no seat."""


class Rerun(NamedTuple):
    """A game to play again, with the reference's move at each turn that shows `habit`."""

    number: int
    habit: Habit
    script: tuple[int, ...]
    """The steps of the first playing up to the first such turn, and the reference's move there."""


class Disagreement(NamedTuple):
    habit: Habit
    step: int
    """How many steps came before it."""
    turn: int
    """Which of the bot's decisions it was, from 1."""
    decision: int
    played: int
    advised: int


class Notes(NamedTuple):
    """Of a game's first playing. A rerun has only `questions` and `failures`."""

    steps: tuple[int, ...]
    """Each decision of each seat: the code of its move, or its fault's index in `log.FAULTS`."""
    disagreements: tuple[Disagreement, ...]
    style: tuple[Counter[str], ...]
    """By position. See `arena.referee.review.style`."""
    questions: int
    """How often the reference was asked."""
    failures: tuple[Fault, ...]
    """The questions to which it gave no legal answer."""

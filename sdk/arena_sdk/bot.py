"""The class that a contestant writes."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from arena_sdk.engine import Event, Move, Rules

if TYPE_CHECKING:
    from arena_sdk.turn import Turn

MAX_NOTES = 20
MAX_NOTE_LENGTH = 500


@dataclass(frozen=True, slots=True)
class Start:
    """Where a bot sits, and under which rules."""

    seat: int
    seats: int
    rules: Rules


@dataclass(frozen=True, slots=True)
class Result:
    """How a game ended."""

    seat: int
    winner: int | None
    places: tuple[int, ...]
    scores: tuple[int, ...]
    history: tuple[Event, ...]
    """Every event that this seat saw."""

    @property
    def won(self) -> bool:
        return self.winner == self.seat


class Bot:
    """Subclass this and write `play`. Each game gets a new instance, so state on `self` is that game's."""

    calls_uno = True
    """Set it to False to call UNO yourself, with `move.with_uno()`."""

    _arena_seed = 0
    _arena_notes: tuple[str, ...] = ()

    @cached_property
    def rng(self) -> random.Random:
        """Seeded for this game and seat. If you use no other randomness, a seeded run can be repeated."""
        return random.Random(self._arena_seed)

    def play(self, turn: "Turn") -> Move:
        """Choose one of `turn.legal`."""
        return self.play_many([turn])[0]

    @classmethod
    def play_many(cls, turns: Sequence["Turn"]) -> Sequence[Move]:
        """Write this instead of `play` to answer many games' turns at once. Their time limits add up.

        Return one move for each turn, in order. `turn.bot` is the instance for that turn's game.
        """
        raise NotImplementedError(f"{cls.__name__} must have a method play(self, turn) that returns a move")

    @classmethod
    def on_load(cls) -> None:
        """Called once before any game, within `start_time`. Load a model here."""

    def on_start(self, start: Start) -> None:
        """Called when a game begins."""

    def on_end(self, result: Result) -> None:
        """Called when a game is over."""

    def log(self, *values: object) -> None:
        """Write a note, with arguments as for `print`. The replay shows it at this turn."""
        if len(self._arena_notes) < MAX_NOTES:
            self._arena_notes += (" ".join(map(str, values))[:MAX_NOTE_LENGTH],)

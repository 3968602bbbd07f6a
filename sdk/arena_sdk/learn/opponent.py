"""A bot's seat in one game of an environment, which can be copied and pickled in the middle of the game."""

import io
import pickle
import sys
from collections.abc import Sequence
from copy import deepcopy
from time import perf_counter
from types import FunctionType
from typing import Any

from arena_sdk.bot import Bot
from arena_sdk.engine import IllegalMove, Move, Rules, Table
from arena_sdk.player import Player, answers_in_batches, play_many
from arena_sdk.testing.bots import NO_SCOPE, load_bot, scope_of
from arena_sdk.testing.loaded import scopes
from arena_sdk.testing.scope import Scope
from arena_sdk.turn import MOVE_TIME, TIME_BANK, Turn


class Opponent:
    def __init__(self, bot_class: type[Bot], player: Player | None = None) -> None:
        self._bot_class = load_bot(bot_class)
        self._scope = scope_of(bot_class)
        self._in_batches = answers_in_batches(bot_class)
        self._player = player

    def sit(self, seat: int, seats: int, rules: Rules, seed: int) -> None:
        with self._scope:
            self._player = Player(self._bot_class, seat, seats, rules, seed)
            self._player.start()

    def play(self, table: Table) -> None:
        """Make its moves until another seat is asked."""
        if self._scope is NO_SCOPE:  # Even an empty `with` would show in the time of a step.
            self._play(table)
        else:
            with self._scope:
                self._play(table)

    def end(self, table: Table) -> None:
        player, state = self._player, table.state
        assert player and state.places  # noqa: PT018
        player.end(table.news(player.seat), state.places, state.scores)

    def _play(self, table: Table) -> None:
        player = self._player
        assert player
        while table.seat == player.seat:
            turn = self._turn(table)
            self._answer(table, turn, play_many([turn])[0] if self._in_batches else player.bot.play(turn))

    def _turn(self, table: Table) -> Turn:
        assert self._player
        return Turn(self._player, table.view(), TIME_BANK, perf_counter() + MOVE_TIME)

    def _answer(self, table: Table, turn: Turn, move: Move) -> None:
        assert self._player
        if reason := table.answer(self._player.code_of(move)):
            raise IllegalMove(f"the opponent {self._bot_class.__name__} at {turn}: {reason}")

    def __deepcopy__(self, memo: dict[int, Any]) -> "Opponent":
        with self._scope:
            return Opponent(self._bot_class, deepcopy(self._player, memo))

    def __reduce__(self) -> tuple[Any, ...]:
        """The bot's state may be of its own classes, whose names mean them only within its scope."""
        scope = _nearest_scope(self._bot_class)
        if scope is None:
            return Opponent, (self._bot_class, self._player)
        pickler = _Pickler(pickled := io.BytesIO(), scope)
        with scope:
            pickler.dump(self._player)
        return _restore, (self._bot_class, pickled.getvalue(), pickler.foreign)


def play_together(opponents: Sequence[Opponent], tables: Sequence[Table]) -> None:
    """One bot is asked at all these tables, and moves at least once at each. `play_many` is called once."""
    seated = list(zip(opponents, tables, strict=True))
    with opponents[0]._scope:
        if opponents[0]._in_batches:
            turns = [opponent._turn(table) for opponent, table in seated]
            for (opponent, table), turn, move in zip(seated, turns, play_many(turns), strict=True):
                opponent._answer(table, turn, move)
        else:
            for opponent, table in seated:
                opponent._play(table)


def _nearest_scope(bot_class: type[Bot]) -> Scope | None:
    return next((scopes[base] for base in bot_class.__mro__ if base in scopes), None)


class _Pickler(pickle.Pickler):
    """Leaves other classes and functions to the caller's pickler, which may be cloudpickle."""

    def __init__(self, file: io.BytesIO, scope: Scope) -> None:
        super().__init__(file)
        self._scope = scope
        self.foreign: list[object] = []

    def persistent_id(self, value: object) -> int | None:
        if not isinstance(value, type | FunctionType) or self._is_the_bots(value):
            return None
        self.foreign.append(value)
        return len(self.foreign) - 1

    def _is_the_bots(self, value: type | FunctionType) -> bool:
        """The caller's class may name a module of the caller's that is called the same."""
        if value.__module__ not in self._scope.modules:
            return False
        found: object = sys.modules[value.__module__]
        for name in value.__qualname__.split("."):
            found = getattr(found, name, None)
        return found is value


class _Unpickler(pickle.Unpickler):
    def __init__(self, pickled: bytes, foreign: list[object]) -> None:
        super().__init__(io.BytesIO(pickled))
        self._foreign = foreign

    def persistent_load(self, position: int) -> object:
        return self._foreign[position]


def _restore(bot_class: type[Bot], pickled: bytes, foreign: list[object]) -> Opponent:
    load_bot(bot_class)
    with _nearest_scope(bot_class) or NO_SCOPE:
        return Opponent(bot_class, _Unpickler(pickled, foreign).load())

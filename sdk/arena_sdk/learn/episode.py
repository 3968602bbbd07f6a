"""One game in numbers, for both environments."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from arena_sdk.engine import CALL, Game, Penalties, Rules, Table, new_game
from arena_sdk.learn.actions import FIRST_TARGET, others_in_order
from arena_sdk.learn.layout import ACTION_COUNT, SIZES
from arena_sdk.learn.observer import Observer

Observation = NDArray[np.uint8]
Mask = NDArray[np.int8]

_PENALTIES = Penalties()
_UINT8, _INT8 = np.dtype(np.uint8), np.dtype(np.int8)


def observation_space(version: int) -> spaces.Space[Any]:
    return spaces.Box(0, 255, (SIZES[version],), np.uint8)


def action_space() -> "spaces.Discrete[np.int64]":
    return spaces.Discrete(ACTION_COUNT)


class Episode:
    def __init__(self, rules: Rules, seats: int, version: int, rng: np.random.Generator) -> None:
        self.table = Table(new_game(rules, seats, b"%d" % rng.bit_generator.random_raw()), _PENALTIES)
        self._observer = Observer(seats, rules, version)
        self._watched = 0

    def observe(self, seat: int) -> tuple[Observation, Mask]:
        """A seat that is not being asked sees no decision and no legal action."""
        observer, s = self._observer, self.table.state
        observer.watch(s.log[self._watched :])
        self._watched = len(s.log)
        decision, legal = (s.decision, s.legal.codes) if seat == self.table.seat else (0, ())
        others = others_in_order(seat, s.direction, s.playing)
        numbers = observer.observation(seat, others, s.hands, decision, s)
        return np.frombuffer(numbers, _UINT8), np.frombuffer(observer.numbering.mask(legal, others), _INT8)

    def act(self, action: int) -> dict[str, str]:
        """Move for the seat that is asked, calling UNO. Returns the step's `info`."""
        s = self.table.state
        others = others_in_order(s.seat, s.direction, s.playing) if action >= FIRST_TARGET else ()
        reason = self.table.answer(self._observer.numbering.code(int(action), others) | CALL)
        return {"illegal": reason} if reason else {}

    def reward(self, seat: int) -> float:
        """The winner gets 1, and the others share the loss of it."""
        winner = self.table.state.winner
        if winner is None:
            return 0.0
        return 1.0 if seat == winner else -1 / (len(self.table.state.hands) - 1)

    def __str__(self) -> str:
        return repr(Game(self.table.state))

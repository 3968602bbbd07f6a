"""The games of `learn.vector_env`. Only making one imports this, so a bot does not wait for it."""

from typing import Annotated

import numpy as np

from arena_sdk.engine import Rules
from arena_sdk.fast.batch import Batch
from arena_sdk.fast.batch_steps import (
    Actions,
    Flags,
    Memories,
    Rows,
    forced_action,
    write_mask,
    write_observation,
)
from arena_sdk.fast.compiler import Array, compiled
from arena_sdk.fast.flow import step
from arena_sdk.fast.memory import watch
from arena_sdk.fast.numbers import NOBODY
from arena_sdk.fast.random_play import random_action
from arena_sdk.fast.rounds import deal
from arena_sdk.fast.state import States

_DEAL = -1


@compiled
def _play(
    states: States,
    memories: Memories,
    actions: Actions,
    where: Flags,
    randoms: Annotated[Array, np.bool_, 2],
    observations: Rows,
    masks: Rows,
    to_move: Actions,
    winners: Actions,
) -> None:
    for game in range(len(states)):
        if not where[game]:
            continue
        s, m, action = states[game], memories[game], actions[game]
        if action == _DEAL:
            deal(s)
        while True:
            if action >= 0:
                step(s, action)
            watch(m, s)
            if s.to_move == NOBODY:
                break
            action = random_action(s) if randoms[game, s.to_move] else forced_action(s)
            if action < 0:
                observations[game] = masks[game] = 0
                write_observation(m, s, observations[game])
                write_mask(s, masks[game])
                break
        to_move[game], winners[game] = s.to_move, s.winner


class VersusBatch(Batch):
    """Some seats play as `random` does, and a finished game waits to be dealt. Its arrays change in place."""

    def __init__(self, size: int, rules: Rules, seats: int, version: int) -> None:
        super().__init__(size, rules, seats, version=version)
        self.randoms = np.zeros((size, seats), bool)
        self.winners = np.full(size, NOBODY, np.int64)

    def deal(self, where: Array, rng: np.random.Generator) -> None:
        self._states["random"][where] = rng.bit_generator.random_raw(np.count_nonzero(where))
        self.play(np.full(len(self), _DEAL, np.int64), where)

    def play(self, actions: Array, where: Array) -> None:
        """Make the actions, and go on until a seat that is not random has a choice."""
        results = self.observations, self.masks, self.to_move, self.winners
        _play(self._states, self._memories, actions, where, self.randoms, *results)

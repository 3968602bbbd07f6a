"""Many games that are stepped together, for self-play."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arena_sdk.engine import Rules
from arena_sdk.fast.compiler import Array
from arena_sdk.fast.starts import Seed, checked_count, deals
from arena_sdk.learn.layout import ACTION_COUNT, SIZES, check_version

MAX_GAMES = 2**16


class Batch:
    """The caller moves for every seat. Forced moves are made for it, and UNO is called.

    Each step makes new `observations`, `masks` and `to_move`, so the earlier ones can be kept.
    """

    observations: NDArray[np.uint8]
    """By game, what the seat to move sees, as that `version` of the `Encoder` gives it."""
    masks: NDArray[np.uint8]
    """By game, 1 for each legal action."""
    to_move: NDArray[np.int64]

    def __init__(
        self,
        size: int,
        rules: Rules | str = "official",
        seats: int = 2,
        *,
        seed: Seed = None,
        version: int = 1,
    ) -> None:
        check_version(version)
        self._states = deals(checked_count(size, MAX_GAMES, "games in a batch"), rules, seats, seed=seed)
        from arena_sdk.fast.memory import MEMORY

        self._memories = np.zeros(size, MEMORY)
        self._memories["version"] = version
        self._seats, self._width = seats, SIZES[version]
        self._advance(np.full(size, -1, np.int64), None)

    def __len__(self) -> int:
        return len(self._states)

    @property
    def states(self) -> Array:
        """The games with every card face up, for a critic or a compiled opponent. Change only copies."""
        return self._states

    def step(
        self, actions: ArrayLike, where: ArrayLike | None = None
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Make one action in each game, or only in those for which `where` is true.

        Returns the rewards by game and seat, and which games have ended. Those are dealt again at once. An
        illegal action raises ValueError, and then no game has changed.
        """
        from arena_sdk.fast.batch_steps import first_illegal

        given = self._one_each(actions, "actions", "iu", "whole numbers")
        chosen = None if where is None else self._one_each(where, "where", "b", "booleans").copy()
        numbers = given.astype(np.int64)
        game = first_illegal(self._states, numbers, np.ones(len(self), bool) if chosen is None else chosen)
        if game >= 0:
            raise ValueError(
                f"action {given[game]} is not legal in game {game}. "
                f"Its mask allows {np.flatnonzero(self.masks[game]).tolist()}."
            )
        return self._advance(numbers, chosen)

    def _one_each(self, values: ArrayLike, name: str, kinds: str, wanted: str) -> Array:
        array = np.asarray(values)
        if array.shape != (len(self),) or array.dtype.kind not in kinds:
            raise ValueError(
                f"{name} must be {len(self):,} {wanted}, one for each game, "
                f"not {array.dtype} of shape {array.shape}"
            )
        return array

    def _advance(self, actions: Array, where: Array | None) -> tuple[Array, Array]:
        from arena_sdk.fast.batch_steps import advance

        size = len(self)
        if where is None:
            where = np.ones(size, bool)
            observations, masks = (np.zeros((size, width), np.uint8) for width in (self._width, ACTION_COUNT))
        else:
            observations, masks = self.observations.copy(), self.masks.copy()
            observations[where] = masks[where] = 0
        rewards, done = np.zeros((size, self._seats), np.float32), np.zeros(size, bool)
        advance(self._states, self._memories, actions, where, observations, masks, rewards, done)
        self.observations, self.masks, self.to_move = observations, masks, self._states["to_move"].copy()
        return rewards, done

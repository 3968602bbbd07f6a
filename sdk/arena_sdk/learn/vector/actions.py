"""Checks an array of actions, with one for each game."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from arena_sdk.learn.layout import ACTION_COUNT, ACTIONS

_PASSIVE = [ACTIONS[kind].start for kind in ("draw", "pass", "accept")]


def checked_actions(given: Any, count: int, what: str) -> NDArray[np.int64]:
    """A new array. `what` names the actions in an error."""
    actions = np.asarray(given)
    if actions.shape != (count,) or actions.dtype.kind not in "iu":
        raise ValueError(
            f"{what} must be {count} whole numbers, one for each game, "
            f"not an array of shape {actions.shape} and type {actions.dtype}"
        )
    if actions.min() < 0 or actions.max() >= ACTION_COUNT:
        row = ((actions < 0) | (actions >= ACTION_COUNT)).argmax()
        raise ValueError(f"{what} must be from 0 to {ACTION_COUNT - 1}, but row {row} is {actions[row]}")
    return actions.astype(np.int64)


def is_legal(actions: NDArray[np.int64], masks: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return masks[np.arange(len(actions)), actions]


def passive_actions(masks: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Draw, pass or accept where one of them is legal, and the first legal action elsewhere."""
    scores = masks.astype(np.int8)
    scores[:, _PASSIVE] *= 2
    actions: NDArray[np.int64] = scores.argmax(axis=1)
    return actions

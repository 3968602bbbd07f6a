"""What a `Batch` promises besides the engine's rules."""

import copy
import pickle

import numpy as np
import pytest

from arena_sdk.fast import Batch


def play_on(batch, steps=60):
    return [batch.step(batch.masks.argmax(axis=1))[0].tolist() for _ in range(steps)]


def test_a_step_leaves_the_earlier_arrays_as_they_were():
    batch = Batch(8, seed=1)
    arrays = [batch.observations, batch.masks, batch.to_move]
    before = [array.tolist() for array in arrays]
    batch.step(batch.masks.argmax(axis=1), where=np.arange(8) < 4)
    play_on(batch)
    assert [array.tolist() for array in arrays] == before


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda batch: pickle.loads(pickle.dumps(batch))])
def test_a_copy_goes_on_in_the_same_way(duplicate):
    batch = Batch(8, seed=1)
    twin = duplicate(batch)
    rewards = play_on(batch)
    assert np.any(rewards)
    assert play_on(twin) == rewards


@pytest.mark.parametrize("action", [np.int64(-1), np.int64(150), np.int64(151), np.uint64(2**64 - 1)])
def test_an_illegal_action_names_its_game_and_no_game_moves(action):
    batch = Batch(4, seed=1)
    before = batch.states.tobytes()
    actions = batch.masks.argmax(axis=1).astype(action.dtype)
    actions[2] = action
    with pytest.raises(ValueError, match=f"action {action} is not legal in game 2"):
        batch.step(actions)
    assert batch.states.tobytes() == before
    batch.step(actions, where=np.arange(4) != 2)
    assert batch.states.tobytes() != before


@pytest.mark.parametrize(
    "arguments", [(76,), ([76],), ([76.0, 76.0],), ([[76, 76]],), ([2**70, 76],), ([76, 76], [0, 1])]
)
def test_arrays_of_the_wrong_shape_or_type_are_refused(arguments):
    with pytest.raises(ValueError, match="one for each game"):
        Batch(2).step(*arguments)

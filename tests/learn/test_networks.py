"""`vector_env` with the real Stable-Baselines3 and ONNX Runtime. `make training` runs this."""

import pickle

import numpy as np
import pytest

from arena_sdk.learn import Encoder, Pool, vector_env
from tests.learn.test_vector_env import NEVER_LEGAL, first_legal, play, same

pytestmark = pytest.mark.training


@pytest.fixture
def new_model():
    from sb3_contrib import MaskablePPO

    return lambda env: MaskablePPO("MlpPolicy", env.to_sb3(), n_steps=32, learning_rate=0.01, seed=1)


def onnx_file(path, rows="games", width=Encoder.size, scores=Encoder.actions):
    """Its scores fall with the action's number, so it plays as `first_legal`."""
    import onnx
    from onnx import helper, numpy_helper

    constants = {"weights": np.zeros((width, scores)), "bias": -np.arange(scores)}
    graph = helper.make_graph(
        [helper.make_node("Gemm", ["x", *constants], ["y"])],
        "policy",
        [helper.make_tensor_value_info("x", onnx.TensorProto.FLOAT, [rows, width])],
        [helper.make_tensor_value_info("y", onnx.TensorProto.FLOAT, [rows, scores])],
        [numpy_helper.from_array(value.astype(np.float32), name) for name, value in constants.items()],
    )
    onnx.save(helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)]), path)
    return path


def test_a_model_in_a_pool_stays_as_it_was(new_model):
    model = new_model(vector_env(16)).learn(512)
    frozen = vector_env(16, [Pool([model])])
    before = play(frozen, 30)
    assert same(before, play(vector_env(16, [model.policy]), 30))
    model.learn(1024)
    assert same(before, play(frozen, 30))
    assert not same(before, play(vector_env(16, [model]), 30))


def test_sb3_seeds_the_games_and_sees_their_results(new_model):
    first, again = (list(new_model(vector_env(16)).learn(1024).ep_info_buffer) for _ in range(2))
    assert {abs(each["r"]) for each in first} == {1}
    assert [each["l"] for each in first] == [each["l"] for each in again]


def test_sb3_evaluates_a_model(new_model):
    from sb3_contrib.common.maskable.evaluation import evaluate_policy

    env = vector_env(8)
    rewards, _ = evaluate_policy(new_model(env), env.to_sb3(), 16, return_episode_rewards=True)
    assert np.abs(rewards).tolist() == [1] * 16


def test_sb3_is_told_of_illegal_actions_and_ends():
    env = vector_env(2).to_sb3()
    env.seed(1)
    env.reset()
    for _ in range(3):
        _, _, ended, infos = env.step(np.array([NEVER_LEGAL, env.env_method("action_masks")[1].argmax()]))
    assert ended.tolist() == [True, False]
    assert [sorted(info) for info in infos] == [["episode", "illegal", "terminal_observation"], []]


def test_an_onnx_model_makes_its_best_legal_move(tmp_path):
    env = pickle.loads(pickle.dumps(vector_env(16, [onnx_file(tmp_path / "policy.onnx")])))
    assert same(play(env, 30), play(vector_env(16, [first_legal]), 30))


@pytest.mark.parametrize(
    ("shape", "words"),
    [({"rows": 1}, "dynamic size"), ({"width": 7}, "takes 7"), ({"scores": 1}, "151 scores")],
)
def test_an_onnx_model_of_another_shape_is_refused(tmp_path, shape, words):
    with pytest.raises(ValueError, match=words):
        play(vector_env(16, [onnx_file(tmp_path / "policy.onnx", **shape)]), 5)


def test_a_file_that_is_no_onnx_model_is_refused(tmp_path):
    (tmp_path / "policy.onnx").write_text("weights")
    with pytest.raises(ValueError, match="cannot be loaded"):
        Pool([tmp_path / "policy.onnx"])

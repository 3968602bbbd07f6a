import copy
import pickle
import subprocess
import sys
from dataclasses import dataclass, field

import gymnasium
import numpy as np
import pytest
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

from arena_sdk import Bot, IllegalMove, Move, Rules, RulesError
from arena_sdk.learn import Encoder, Pool, vector_env
from arena_sdk.testing import play_games

PARTS, KINDS = Encoder.parts, Encoder.action_parts
NEVER_LEGAL = KINDS["target"].stop - 1


def first_legal(observations, masks):
    """It plays if it can, since the plays come first."""
    return masks.argmax(axis=1)


def never_plays(observations, masks):
    return masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1)


class FirstLegal(Bot):
    def play(self, turn):
        encoder = Encoder(version=1)
        return encoder.move(turn, encoder.mask(turn).index(1))


@dataclass
class Counted:
    """Like many a network, it cannot be compared with another."""

    weights: np.ndarray = field(default_factory=lambda: np.zeros(2))
    calls: list = field(default_factory=list)

    def __call__(self, observations, masks):
        self.calls.append(len(masks))
        return first_legal(observations, masks)


def play(env, steps, seed=1, policy=first_legal):
    """The observations, rewards, ends and masks, by step. With no seed, it goes on from where `env` is."""
    if seed is not None:
        env.reset(seed=seed)
    rows = []
    for _ in range(steps):
        observations, rewards, ended, truncated, info = env.step(policy(None, env.action_masks()))
        assert not truncated.any()
        assert "illegal" not in info
        rows.append((observations, rewards, ended, info["action_mask"]))
    return [np.array(column) for column in zip(*rows, strict=True)]


def same(one, other):
    return all(map(np.array_equal, one, other))


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("opponent", ["random", first_legal, FirstLegal])
def test_the_learner_is_always_to_move_and_gets_gym_envs_rewards(opponent, version):
    env = vector_env(8, [opponent, "random"], "party", version=version, autoreset_mode="SameStep")
    observations, rewards, ended, masks = play(env, 100)
    assert isinstance(env, gymnasium.vector.VectorEnv)
    assert observations.shape[1:] == (8, Encoder(version).size)
    assert all(each in env.observation_space for each in observations)
    assert (observations[..., PARTS["decision"]].sum(axis=2) == 1).all()
    held, playable = observations[..., :52] > 0, masks[..., :52] > 0
    assert playable.any()
    assert not (playable & ~held).any()
    assert (set(rewards[ended]), set(rewards[~ended])) == ({1, -0.5}, {0})


@pytest.mark.parametrize("opponent", ["random", first_legal, FirstLegal])
def test_the_reward_is_the_learners(opponent):
    _, rewards, ended, _ = play(vector_env(16, [opponent]), 60, policy=never_plays)
    assert ended.sum() >= 5
    assert rewards[ended].mean() < -0.8


def test_the_compiled_random_is_as_strong_as_the_example_bot():
    _, rewards, ended, _ = play(vector_env(512), 300)
    score = play_games([FirstLegal, "random"], 600)[0]
    assert (rewards[ended] > 0).mean() == pytest.approx(score.rate, abs=1.5 * score.margin)


@pytest.mark.parametrize("opponents", [["random"], [Pool(["random", first_legal, "tactician"]), "random"]])
def test_a_seed_gives_the_same_games_whatever_came_before(opponents):
    env = vector_env(8, opponents)
    first, other = play(env, 60, seed=5), play(env, 60, seed=6)
    assert same(first, play(env, 60, seed=5))
    assert same(first, play(vector_env(8, opponents), 60, seed=5))
    assert not same(first, other)
    assert len({row.tobytes() for row in first[0][0]}) == 8


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_with_the_same_games(duplicate):
    env = vector_env(6, [["random", first_legal, "tactician"]])
    play(env, 10)
    assert same(play(duplicate(env), 50, seed=None), play(env, 50, seed=None))


def test_a_python_bot_sits_in_every_seat_is_told_each_end_and_answers_in_batches():
    results, batches = [], []

    class Batched(Bot):
        @classmethod
        def play_many(cls, turns):
            batches.append(len(turns))
            return [turn.plays[0] if turn.plays else turn.default for turn in turns]

        def on_end(self, result):
            results.append(result)

    _, rewards, ended, _ = play(vector_env(16, [Batched]), 60)
    assert (len(results), sum(result.won for result in results)) == (ended.sum(), (rewards < 0).sum())
    assert {result.seat for result in results} == {0, 1}
    assert max(batches) > 8


def test_a_function_answers_for_all_its_games_and_seats_at_once():
    counted = Counted()
    play(vector_env(64, [counted, counted]), 1)
    assert max(counted.calls) > 48


def test_an_object_with_predict_is_given_the_masks():
    class Model:
        def predict(self, observation, deterministic=False, action_masks=None):
            assert deterministic
            return first_legal(observation, action_masks), None

    assert same(play(vector_env(8, [Model()]), 20), play(vector_env(8, [first_legal]), 20))


def test_a_pool_takes_newcomers_and_drops_the_oldest_once_their_games_are_over():
    first, old, new = Counted(), Counted(), Counted()
    pool = Pool([first], keep=1)
    env = vector_env(32, [pool], Rules(hand_size=2, max_turns=20))
    play(env, 5)
    pool.add(old)
    play(env, 30, seed=None)
    pool.add(new)
    for each in (first, old, new):
        each.calls.clear()
    play(env, 50, seed=None)
    assert all([first.calls, old.calls, new.calls, len(pool) == 2])
    for each in (first, old, new):
        each.calls.clear()
    play(env, 30, seed=None)
    assert (bool(first.calls), bool(old.calls), bool(new.calls)) == (True, False, True)


def test_by_default_the_step_after_an_end_only_resets():
    env = RecordEpisodeStatistics(vector_env(16))
    _, info = env.reset(seed=1)
    before, games = np.zeros(16, bool), 0
    for _ in range(80):
        actions = np.where(before, NEVER_LEGAL, first_legal(None, info["action_mask"]))
        observations, rewards, ended, _, info = env.step(actions)
        assert "illegal" not in info
        assert not np.any([rewards[before], ended[before]])
        assert (observations.any(axis=1) == ~ended).all()
        assert all(mask.nonzero()[0].tolist() == [KINDS["pass"].start] for mask in info["action_mask"][ended])
        before, games = ended, games + ended.sum()
    assert env.episode_count == games > 16


def test_in_the_same_step_mode_each_end_has_a_final_observation():
    env = DictInfoToList(vector_env(16, autoreset_mode="SameStep"))
    env.reset(seed=1)
    ended = np.zeros(16, bool)
    while not ended.any():
        observations, _, ended, _, infos = env.step(first_legal(None, env.unwrapped.action_masks()))
    assert ["final_obs" in info and "final_info" in info for info in infos] == ended.tolist()
    assert observations.any(axis=1).all()


def test_without_autoreset_the_caller_resets_the_finished_games():
    env = vector_env(16, autoreset_mode="Disabled")
    env.reset(seed=1)
    ended = np.zeros(16, bool)
    while not ended.any():
        before, _, ended, _, _ = env.step(first_legal(None, env.action_masks()))
    with pytest.raises(gymnasium.error.ResetNeeded, match="reset_mask"):
        env.step(first_legal(None, env.action_masks()))
    after, _ = env.reset(options={"reset_mask": ended})
    assert (after != before).any(axis=1).tolist() == ended.tolist()
    play(env, 1, seed=None)


@pytest.mark.skipif(not hasattr(gymnasium.vector, "AutoresetMode"), reason="it came with Gymnasium 1.1")
def test_the_mode_is_in_the_metadata():
    for mode in gymnasium.vector.AutoresetMode:
        assert vector_env(1, autoreset_mode=mode).metadata["autoreset_mode"] is mode


@pytest.mark.parametrize("opponent", ["random", FirstLegal])
def test_the_third_illegal_action_loses_the_game(opponent):
    env = vector_env(2, [opponent], autoreset_mode="SameStep")
    env.reset(seed=1)
    for reward in [0, 0, -1, 0, 0, -1]:
        _, rewards, ended, _, info = env.step([NEVER_LEGAL, env.action_masks()[1].argmax()])
        assert (rewards.tolist(), ended.tolist()) == ([reward, 0], [reward < 0, False])
        assert info["_illegal"].tolist() == [True, False]
        assert str(NEVER_LEGAL) in info["illegal"][0]


@pytest.mark.parametrize("opponent", ["random", first_legal, FirstLegal])
def test_a_game_always_begins_with_a_choice_and_may_have_no_winner(opponent):
    env = vector_env(32, [opponent], Rules(hand_size=1, max_turns=1), autoreset_mode="SameStep")
    _, rewards, ended, masks = play(env, 10)
    assert (masks.sum(axis=2) > 1).all()
    assert {0, 1} <= set(rewards[ended])


def test_what_is_returned_is_the_callers_to_keep_and_change():
    env, untouched = vector_env(4), vector_env(4)
    observations, info = env.reset(seed=1)
    observations[:] = info["action_mask"][:] = env.action_masks()[:] = 0
    assert same(play(env, 3, seed=None), play(untouched, 3))
    assert not observations.any()


@pytest.mark.parametrize(
    ("actions", "words"),
    [([0], "2 whole numbers"), ([0.0, 1.0], "float64"), ([0, 151], "row 1 is 151"), ([-1, 0], "row 0 is -1")],
)
def test_what_is_no_action_is_refused_and_changes_nothing(actions, words):
    env = vector_env(2)
    env.reset(seed=1)
    with pytest.raises(ValueError, match=words):
        env.step(actions)
    assert same(play(env, 3, seed=None), play(vector_env(2), 3))


class Cheat(Bot):
    def play(self, turn):
        return Move.parse("target:9")


@pytest.mark.parametrize(
    ("opponent", "error", "words"),
    [
        (Cheat, IllegalMove, "Cheat"),
        (lambda _, masks: np.full(len(masks), NEVER_LEGAL), IllegalMove, "<lambda> chose action 150"),
        (lambda _, masks: masks / 2, ValueError, "opponent <lambda> must be .* whole numbers"),
    ],
)
def test_an_opponents_bad_answer_is_an_error_that_ends_the_games(opponent, error, words):
    env = vector_env(8, [opponent])
    with pytest.raises(error, match=words):
        play(env, 5)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(np.zeros(8, int))


class Unmasked:
    def predict(self, observation, deterministic=False): ...


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: vector_env(["random"]), TypeError, "number of games"),
        (lambda: vector_env(0), ValueError, "from 1 to"),
        (lambda: vector_env(2**16 + 1), ValueError, "65,536"),
        (lambda: vector_env(2, "random"), TypeError, "must be a list"),
        (lambda: vector_env(2, Pool()), TypeError, "must be a list"),
        (lambda: vector_env(2, []), RulesError, "seats"),
        (lambda: vector_env(2, ["random"] * 10), RulesError, "seats"),
        (lambda: vector_env(2, [3]), TypeError, "an opponent is"),
        (lambda: vector_env(2, [Cheat()]), TypeError, "not MyBot"),
        (lambda: vector_env(2, ["tactican"]), FileNotFoundError, "tactician"),
        (lambda: vector_env(2, ["missing.onnx"]), FileNotFoundError, "missing.onnx"),
        (lambda: vector_env(2, ["model.zip"]), TypeError, "MaskablePPO.load"),
        (lambda: vector_env(2, [Unmasked()]), TypeError, "action_masks"),
        (lambda: vector_env(2, [Pool([])]).reset(), ValueError, "no opponents"),
        (lambda: vector_env(2, rules=Rules(target=500)), RulesError, "target"),
        (lambda: vector_env(2, version=0), ValueError, "version"),
        (lambda: vector_env(2, autoreset_mode="never"), ValueError, "NextStep"),
        (lambda: vector_env(2).step([0, 0]), gymnasium.error.ResetNeeded, "reset"),
        (lambda: Pool("random"), TypeError, "a list"),
        (lambda: Pool(keep=0), ValueError, "keep"),
    ],
)
def test_what_is_impossible_is_refused_with_its_cause(make, error, words):
    with pytest.raises(error, match=words):
        make()


def test_a_missing_library_is_named_with_its_remedy(monkeypatch, tmp_path):
    for name in ("onnxruntime", "stable_baselines3.common.vec_env"):
        monkeypatch.setitem(sys.modules, name, None)
    (tmp_path / "policy.onnx").touch()
    with pytest.raises(ModuleNotFoundError, match="pip install onnxruntime"):
        vector_env(2, [tmp_path / "policy.onnx"])
    with pytest.raises(ModuleNotFoundError, match="pip install sb3-contrib"):
        vector_env(2).to_sb3()


def test_importing_learn_needs_no_library():
    code = "import sys, arena_sdk.learn; print(*{'numba', 'numpy', 'gymnasium'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from arena_sdk import Bot, IllegalMove, Move, Rules, RulesError
from arena_sdk.engine import PRESETS
from arena_sdk.learn import Encoder, aec_env, gym_env

NEVER_LEGAL = Encoder.action_parts["target"].stop - 1


def eager(mask, rng):
    legal = mask.nonzero()[0]
    return rng.choice(legal[:-1] if len(legal) > 1 else legal)


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")  # so it is, once a game is over
@pytest.mark.parametrize(("preset", "seats"), [*zip(PRESETS, [2, 4, 3, 5, 3, 4, 2, 10, 2], strict=True)])
def test_pettingzoos_checks_pass(preset, seats):
    api_test(aec_env(preset, seats), num_cycles=100)
    seed_test(lambda: aec_env(preset, seats), num_cycles=50)


@pytest.mark.filterwarnings("ignore:.*not having a spec")
@pytest.mark.parametrize("preset", PRESETS)
def test_gymnasiums_check_passes(preset):
    check_env(gym_env(["random", "tactician"], preset))


@pytest.mark.parametrize("preset", PRESETS)
def test_masked_actions_are_legal_and_the_winner_takes_what_the_others_lose(preset):
    env, rng, rewards = aec_env(preset, seats=3), np.random.default_rng(0), {}
    env.reset(seed=1)
    for agent in env.agent_iter():
        observed, rewards[agent], over, _, info = env.last()
        assert info == {}
        env.step(None if over else eager(observed["action_mask"], rng))
    assert sorted(rewards.values()) == [-0.5, -0.5, 1]


def test_a_seat_that_is_not_asked_sees_its_own_hand_and_no_action():
    env = aec_env()
    env.reset(seed=0)
    asked = env.observe(env.agent_selection)
    waiting = env.observe(next(agent for agent in env.agents if agent != env.agent_selection))
    assert (waiting["action_mask"].sum(), waiting["observation"][Encoder.parts["decision"]].sum()) == (0, 0)
    assert (
        waiting["observation"][Encoder.parts["hand"]].sum()
        == asked["observation"][Encoder.parts["counts"]][0]
    )


def test_changing_a_mask_does_not_change_the_next():
    env = aec_env()
    env.reset(seed=0)
    env.last()[0]["action_mask"][:] = 0
    assert env.last()[0]["action_mask"].any()


def test_each_reset_deals_anew_and_a_seed_starts_the_sequence_again():
    env = aec_env()
    deals = [env.reset(seed=seed) or env.render() for seed in (5, None, 5, None)]
    assert deals[:2] == deals[2:]
    assert deals[0] != deals[1]


def test_illegal_actions_are_punished_as_by_the_referee():
    env = gym_env()
    env.reset(seed=2)
    steps = [env.step(NEVER_LEGAL) for _ in range(3)]
    assert [(reward, over, "illegal" in info) for _, reward, over, _, info in steps] == [
        (0, False, True),
        (0, False, True),
        (-1, True, True),
    ]
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_opponents_are_told_each_game_and_the_learner_sits_in_every_seat():
    results = []

    class Passive(Bot):
        def play(self, turn):
            return turn.default

        def on_end(self, result):
            results.append(result)

    env, rng = gym_env([Passive]), np.random.default_rng(0)
    for seed in range(8):
        env.reset(seed=seed)
        over = False
        while not over:
            _, reward, over, _, _ = env.step(eager(env.action_masks(), rng))
        assert (reward, len(results)) == (-1 if results[-1].won else 1, seed + 1)
    assert {result.seat for result in results} == {0, 1}


def test_an_opponents_illegal_move_is_an_error():
    class Cheat(Bot):
        def play(self, turn):
            return Move.parse("target:9")

    def draw_on(env):
        env.reset(seed=0)
        for _ in range(50):
            env.step(env.action_masks().nonzero()[0][-1])

    with pytest.raises(IllegalMove, match="Cheat"):
        draw_on(gym_env([Cheat]))


def test_a_game_always_begins_with_a_choice():
    rules = Rules(hand_size=1, max_turns=1)
    aec, solo = aec_env(rules), gym_env(rules=rules)
    for seed in range(20):
        aec.reset(seed=seed)
        assert aec.last()[0]["action_mask"].sum() > 1
        assert solo.reset(seed=seed)[1]["action_mask"].sum() > 1


@pytest.mark.parametrize(
    ("make", "error"),
    [
        (lambda: aec_env(seats=11), RulesError),
        (lambda: aec_env("prty"), RulesError),
        (lambda: aec_env(version=3), ValueError),
        (lambda: gym_env([]), RulesError),
        (lambda: gym_env("random"), TypeError),
    ],
)
def test_an_impossible_environment_is_refused_at_once(make, error):
    with pytest.raises(error):
        make()

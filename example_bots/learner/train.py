"""Trains the policy from nothing by PPO, in numpy, on one core: python train.py [UPDATES]"""

import json
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from gymnasium import Env
from learner_features import Features
from numpy.typing import NDArray

from arena_sdk.learn import gym_env

Array = NDArray[np.float64]

# The games of one update: most are official ones of two seats, and the rest teach the other decisions.
TABLES = [
    (56, ["tactician"], "official"),
    (48, ["random"], "official"),
    (8, ["tactician", "tactician", "random"], "official"),
    (4, ["tactician", "random"], "party"),
    *((3, ["tactician"], preset) for preset in ("party", "sinhala", "batman", "barbie")),
]
UNITS, LEARNING_RATE, EPOCHS, CLIP, LAMBDA, ENTROPY = 24, 0.006, 3, 0.2, 0.75, 0.01

rng = np.random.default_rng(0)


class Network:
    """One hidden layer, with Adam. A row of `units` is laid out as in `bot.py`."""

    def __init__(self, inputs: int) -> None:
        self.units = rng.normal(0, 0.15, (UNITS, 2 + inputs))
        self.mean, self.square, self.steps = np.zeros_like(self.units), np.zeros_like(self.units), 0

    def hidden(self, rows: Array) -> Array:
        return np.maximum(0, rows @ self.units[:, 2:].T + self.units[:, 1])

    def __call__(self, rows: Array) -> Array:
        return self.hidden(rows) @ self.units[:, 0]

    def climb(self, rows: Array, slopes: Array, rate: float) -> None:
        """`slopes` says how the objective grows with the output for each row."""
        hidden = self.hidden(rows)
        inner = np.outer(slopes, self.units[:, 0]) * (hidden > 0)
        gradient = np.column_stack([slopes @ hidden, inner.sum(axis=0), inner.T @ rows])
        self.steps += 1
        self.mean += (gradient - self.mean) / min(self.steps, 10)
        self.square += (gradient**2 - self.square) / min(self.steps, 200)
        self.units += rate * self.mean / (np.sqrt(self.square) + 1e-8)


@dataclass
class Step:
    situation: list[float]
    rows: Array
    choice: int


def play(env: Env[NDArray[np.uint8], int], policy: Network) -> tuple[list[Step], float]:
    observation, info = env.reset()
    steps, over = [], False
    while not over:
        actions = info["action_mask"].nonzero()[0].tolist()
        features = Features(observation.tobytes())
        rows = np.array(features.rows(actions))
        choice = int((policy(rows) + rng.gumbel(size=len(rows))).argmax())  # a draw from the softmax
        steps.append(Step(features.situation, rows, choice))
        observation, reward, over, _, info = env.step(actions[choice])
    return steps, float(reward)


def advantages(values: Array, reward: float) -> Array:
    """How much better each step turned out than the critic expected (generalised advantage estimation)."""
    surprises = np.diff(values, append=reward)
    for step in reversed(range(len(values) - 1)):
        surprises[step] += LAMBDA * surprises[step + 1]
    return surprises


def improve(policy: Network, steps: list[Step], advantage: Array, rate: float, entropy: float) -> None:
    rows, sizes = np.concatenate([step.rows for step in steps]), [len(step.rows) for step in steps]
    starts = np.cumsum(sizes) - sizes
    chosen = starts + [step.choice for step in steps]

    def by_step(values: Array, combine: np.ufunc = np.add) -> Array:
        return np.repeat(combine.reduceat(values, starts), sizes)

    def log_chances() -> Array:
        scores = policy(rows)
        scores -= by_step(scores, np.maximum)
        return scores - np.log(by_step(np.exp(scores)))

    before = log_chances()[chosen]
    for _ in range(EPOCHS):
        logs = log_chances()
        chances, ratio = np.exp(logs), np.exp(logs[chosen] - before)
        pull = advantage * ratio * ((ratio - 1) * np.sign(advantage) < CLIP)
        slopes = -chances * (np.repeat(pull, sizes) + entropy * (logs - by_step(chances * logs)))
        slopes[chosen] += pull
        policy.climb(rows, slopes / len(steps), rate)


def train(updates: int) -> Network:
    envs = [(games, gym_env(opponents, rules)) for games, opponents, rules in TABLES]
    for seed, (_, env) in enumerate(envs):
        sample = Features(env.reset(seed=seed)[0].tobytes())
    policy, critic = Network(len(sample.rows([0])[0])), Network(len(sample.situation))
    rewards = []
    for update in range(1, updates + 1):
        games = [play(env, policy) for count, env in envs for _ in range(count)]
        situations = [np.array([step.situation for step in steps]) for steps, _ in games]
        advantage = np.concatenate(
            [advantages(critic(rows), reward) for rows, (_, reward) in zip(situations, games, strict=True)]
        )
        left = 1 - update / (updates + 1)
        every_step = [step for steps, _ in games for step in steps]
        improve(policy, every_step, advantage - advantage.mean(), LEARNING_RATE * left, ENTROPY * left**2)
        critic.climb(np.concatenate(situations), advantage / len(advantage), LEARNING_RATE * left)
        rewards += [reward for _, reward in games]
        if update % 50 == 0:
            print(f"{update * len(games):,} games: mean reward {np.mean(rewards):+.3f}", flush=True)
            rewards = []
    return policy


if __name__ == "__main__":
    units = train(int(sys.argv[1]) if sys.argv[1:] else 700).units.round(3).tolist()
    Path(__file__).with_name("weights.json").write_text("[" + ",\n ".join(map(json.dumps, units)) + "]\n")

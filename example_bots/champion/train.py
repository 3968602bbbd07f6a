"""Trains the champion from nothing, by PPO in self-play, and writes weights.npz.

    python train.py [ITERATIONS]

It needs the extra `fast`. One network plays every seat, and learns from all of them. A second, the critic,
sees every hand and guesses the result, which takes most of the luck out of the lessons.
"""

import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from champion_features import Array
from champion_network import signals
from champion_self_play import Step, Tables

from arena_sdk import Rules

TABLES = [(1400, Rules(), 2), (450, Rules(), 4)]
"""The number of games that are played at once, their rules and their seats."""
RARER_TABLES = [
    (250, Rules(), 3),
    (250, Rules(), 6),
    (250, Rules.preset("party"), 2),
    (250, Rules.preset("party", stacking="any"), 4),
    (250, Rules.preset("sinhala"), 2),
    (250, Rules(draw_until_playable=True), 2),
]
"""These take turns."""
ITERATIONS = 2000
STEPS = 24
"""Of every game, in one iteration."""
POLICY_UNITS, CRITIC_UNITS = (96, 48), (64, 32)
LEARNING_RATE = 0.002
ENTROPY = 0.01
"""The reward for keeping options open. Like the learning rate, it falls as training goes on."""
CLIP = 0.2


class Network:
    def __init__(self, widths: Sequence[int], rng: np.random.Generator) -> None:
        self.weights: list[Array] = []
        for into, out in pairwise([*widths, 1]):
            matrix = rng.normal(0, (1 if out > 1 else 0.05) / into**0.5, (out, into))
            self.weights += [matrix.astype(np.float32), np.zeros((out, 1), np.float32)]
        self._slopes, self._means, self._squares = ([0 * part for part in self.weights] for _ in range(3))
        self._updates = 0

    def add_slopes(self, layers: Sequence[Array], slope: Array) -> None:
        """Backpropagation, from the `signals` of some inputs and the loss's slope at each output."""
        slope = slope[None].astype(np.float32)
        for layer in reversed(range(len(layers) - 1)):
            self._slopes[2 * layer] += slope @ layers[layer].T
            self._slopes[2 * layer + 1] += slope.sum(axis=1, keepdims=True)
            if layer:
                matrix = self.weights[2 * layer].T
                slope = matrix * slope if len(slope) == 1 else matrix @ slope
                slope *= layers[layer] > 0

    def update(self, rate: float) -> None:
        """Adam."""
        self._updates += 1
        rate *= (1 - 0.999**self._updates) ** 0.5
        for part, slope, mean, square in zip(
            self.weights, self._slopes, self._means, self._squares, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope * slope - square)
            part -= rate * mean / (np.sqrt(square) + 1e-8)
            # Subnormal numbers would slow everything down.
            mean[np.abs(mean) < 1e-20], square[square < 1e-20], slope[:] = 0, 0, 0


def learn(policy: Network, critic: Network, step: Step, entropy_bonus: float) -> None:
    layers = signals(policy.weights, step.features)
    logs = step.log_chances(layers[-1])
    chances, ratio = np.exp(logs), np.exp(logs[step.chosen] - step.log_chance)
    push = step.advantage * ratio * (np.sign(step.advantage) * (ratio - 1) < CLIP)
    entropy = -np.add.reduceat(chances * logs, step.starts)
    slope = chances * (push[step.decisions] + entropy_bonus * (logs + entropy[step.decisions]))
    slope[step.chosen] -= push
    policy.add_slopes(layers, slope)

    layers = signals(critic.weights, step.whole_game)
    critic.add_slopes(layers, layers[-1] - step.value - step.advantage)


def train(iterations: int, file: Path) -> None:
    rng = np.random.default_rng(0)
    tables, rarer = ([Tables(*table, rng) for table in group] for group in (TABLES, RARER_TABLES))
    inputs, whole_game = tables[0].input_sizes()
    policy, critic = Network([inputs, *POLICY_UNITS], rng), Network([whole_game, *CRITIC_UNITS], rng)
    for iteration in range(iterations):
        left = 1 - iteration / iterations
        in_play = [*tables, rarer[iteration % len(rarer)]]
        played = [each.play(STEPS, policy.weights, critic.weights) for each in in_play]
        for at in rng.permutation(STEPS):
            for steps in played:
                learn(policy, critic, steps[at], ENTROPY * (0.1 + 0.9 * left))
            for network in (policy, critic):
                network.update(LEARNING_RATE * left)
        if (iteration + 1) % 50 == 0 or iteration + 1 == iterations:
            np.savez(file, *policy.weights)
            print(f"{iteration + 1:,} of {iterations:,}: {tables[0].take_report()}", flush=True)


if __name__ == "__main__":
    train(int(sys.argv[1]) if sys.argv[1:] else ITERATIONS, Path(__file__).with_name("weights.npz"))

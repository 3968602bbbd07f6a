"""Temporal-difference learning, TD(lambda), of the chances and of the cards' worth.

Were the network perfect, a seat's chance to win would change from one draw to the next by just the card's
luck, and would end as the result. Both learn from the changes that remain.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from arena.luck.features import Described
from arena.luck.layers import HIDDEN_MOST, ONE, Weights
from arena.luck.network2 import OUTPUT_MOST, WORTH, chances, gains
from arena_sdk.fast.compiler import Array
from benchmarks._fit_luck import compiled
from benchmarks._fit_luck.games import Games
from benchmarks._fit_luck.soap import Soap

LAMBDA = 0.4
CHANCE_WEIGHT = 0.03
"""How much the chances count in the loss, beside the cards' worth."""
WEIGHT_DECAY = 0.02


class Learner:
    """The network of one stage, in floats. A layer's last column is its bias."""

    def __init__(self, draws: Described, hidden: Sequence[int], roles: int, rng: np.random.Generator) -> None:
        """It learns the cards' worth to the first `roles` roles."""
        outputs = len(draws.roles) + len(draws.outlines) + roles * len(draws.surprise)
        self.layers = [
            rng.normal(0, into**-0.5, (out, into + 1)).astype(np.float32)
            for into, out in pairwise((len(draws.situation), *hidden, outputs))
        ]
        self.layers[-1][:] = 0
        self._optimisers = [Soap(layer) for layer in self.layers]
        self._inputs: list[Weights] = []

    def whole_numbers(self) -> list[NDArray[np.int16]]:
        return [np.rint(layer * ONE).astype(np.int16) for layer in self.layers]

    def judge(self, draws: Described) -> tuple[Weights, Weights]:
        """By seat and draw, the chance to win and the card's luck."""
        self._inputs = [np.empty((layer.shape[1], len(draws.pile)), np.float32) for layer in self.layers]
        self._inputs[0][:-1] = draws.situation
        for signal in self._inputs:
            signal[-1] = 1
        for layer, (signal, following) in zip(self.layers, pairwise(self._inputs), strict=False):
            np.matmul(layer, signal, out=following[:-1]).clip(0, HIDDEN_MOST / ONE, out=following[:-1])
        outputs = self.layers[-1] @ self._inputs[-1]
        outputs.clip(-OUTPUT_MOST / ONE, OUTPUT_MOST / ONE, out=outputs)
        chance = chances(outputs, draws)
        return chance, gains(outputs, draws, chance)

    def learn(
        self, draws: Described, chance: Weights, error: Weights, chance_weight: float, rate: float
    ) -> None:
        """One step, for the draws that were judged last. `error` is how much better each seat then did."""
        marks = draws.marks
        roles = (len(self.layers[-1]) - len(marks)) // len(draws.surprise)
        pull = chance * (error - (chance * error).sum(axis=0)) * WORTH / draws.pile
        slope = np.empty((len(self.layers[-1]), len(draws.pile)), np.float32)
        slope[: len(marks)] = -chance_weight * (marks * error).sum(axis=1)
        by_role = -(draws.roles[:roles] * pull).sum(axis=1, keepdims=True)
        np.multiply(by_role, draws.surprise, out=slope[len(marks) :].reshape(roles, *draws.surprise.shape))
        for layer, signal, optimiser in reversed(
            list(zip(self.layers, self._inputs, self._optimisers, strict=True))
        ):
            gradient = slope @ signal.T
            if layer is not self.layers[0]:
                slope = layer[:, :-1].T @ slope
                slope *= signal[:-1] > 0
            optimiser.step(gradient, rate, WEIGHT_DECAY)


def learn(deal: Learner, play: Learner, games: Games, rate: float) -> float:
    """One step of both stages. Returns the share of the results' variance that luck left unexplained."""
    chance, gain = play.judge(games.play.draws)
    error, outlook = np.empty_like(chance), games.won.copy()
    _look_back(games.play.game, chance, gain, LAMBDA, outlook, error)
    play.learn(games.play.draws, chance, error, CHANCE_WEIGHT, rate)
    later = _by_game(games.play.game, gain, games)

    even, gain = deal.judge(games.deal.draws)  # its chances stay even, since they learn nothing
    dealt = _by_game(games.deal.game, gain, games)
    deal.learn(games.deal.draws, even, (outlook - dealt)[:, games.deal.game] - even, 0, rate)
    return float((games.won - later - dealt).var() / games.won.var())


def _by_game(game: Array, gain: Weights, games: Games) -> Weights:
    return np.array([np.bincount(game, row, games.won.shape[1]) for row in gain], np.float32)


@compiled
def _look_back(
    game: Array, chance: Weights, gain: Weights, trace: float, outlook: Weights, error: Weights
) -> None:
    """Fills in `error`, and takes `outlook` from each game's result back to how it stood after the deal."""
    for seat in range(len(chance)):
        for draw in range(len(game) - 1, -1, -1):
            error[seat, draw] = outlook[seat, game[draw]] - gain[seat, draw] - chance[seat, draw]
            outlook[seat, game[draw]] = chance[seat, draw] + trace * error[seat, draw]

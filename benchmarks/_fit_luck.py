"""Fits the card values behind luck, and rewrites arena/worker/luck/values.json.

    python -m benchmarks._fit_luck

At each draw the network guesses the drawer's chance to win. Were it perfect, that chance less the seat's luck
so far would never change during a game, and would end as the result less all its luck. Both the chance and
the cards' worth learn from the changes that remain: temporal-difference learning, TD(lambda).
"""

import json
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arena.luck import described_draws
from arena.luck.draws import Positions
from arena.luck.traits import Described
from arena.luck.values import (
    HIDDEN_MOST,
    NETWORKS,
    NEWEST_NETWORK,
    ONE,
    WORTH,
    DenseLayer,
    Weights,
    openness,
    table_kind,
)
from arena.stats.moments import Floats
from arena_sdk import Rules
from benchmarks._games import play

T, R = "tactician", "random"
GAMES = {(T, T): 168_000, (T, R): 24_000, (R, R): 24_000, (T, T, T, T): 48_000}
"""Close contests between sound bots matter most."""
GAMES_IN_BATCH = 120
HIDDEN_UNITS = (96, 48)
EPOCHS = 6
LEARNING_RATE = 0.004
WEIGHT_DECAY = 0.05
LAMBDA = 0.7
CHANCE_WEIGHT = 0.03
"""How much the guess of the chance counts in the loss, beside the cards' worth."""


class Batch(NamedTuple):
    draws: Described
    game: Positions
    seat: NDArray[np.uint8]
    won: NDArray[np.bool_]
    """By game and seat."""


def play_batches(lineup: Sequence[str]) -> list[Batch]:
    batches = []
    for first in range(0, GAMES[tuple(lineup)], GAMES_IN_BATCH):
        games = [play(lineup, Rules(), f"fit {lineup}", first + number) for number in range(GAMES_IN_BATCH)]
        batches.append(batch_of([game.log for game in games], np.array([game.places for game in games])))
    return batches


def batch_of(logs: Sequence[Sequence[int]], places: ArrayLike) -> Batch:
    won = np.asarray(places) == 1
    game, seat, draws = zip(*described_draws(logs, Rules(), won.shape[1]), strict=True)
    joined = Described(*(np.concatenate(parts, axis=-1) for parts in zip(*draws, strict=True)))
    return Batch(joined, np.concatenate(game), np.concatenate(seat), won)


def errors(batch: Batch, chance: Weights, gain: Weights) -> tuple[Floats, float]:
    """For each draw, how much better its drawer then did than foreseen; and the results' variance left."""
    games, seats = batch.won.shape
    own = batch.seat == np.arange(seats)[:, None]
    luck = np.zeros((seats, len(gain) + 1))
    np.cumsum(np.where(own, gain, gain / (1 - seats)), axis=1, out=luck[:, 1:])
    edges = batch.game.searchsorted(np.arange(games + 1))
    final = batch.won.T - luck[:, edges[1:]]

    order = np.argsort(batch.seat, kind="stable")
    seat, game = batch.seat[order], batch.game[order]
    level = chance[order] - luck[seat, order]
    goes_on = (np.roll(game, -1) == game) & (np.roll(seat, -1) == seat)
    error, carry = np.where(goes_on, np.roll(level, -1), final[seat, game]) - level, LAMBDA * goes_on
    for reach in (1, 2, 4, 8, 16):  # each pass doubles how far ahead the discounted sum goes
        error[:-reach] += carry[:-reach] * error[reach:]
        carry[:-reach] *= carry[reach:]
    by_draw = np.empty_like(error)
    by_draw[order] = error
    return by_draw, float((final + luck[:, edges[:-1]]).var() / batch.won.var())


def gradients(layers: Sequence[DenseLayer], batch: Batch) -> tuple[list[Weights], float]:
    """Those of each layer's weights and bias, and the share of the results' variance that is left."""
    inputs = [batch.draws.situation.astype(np.float32)]
    for layer in layers[:-1]:
        inputs.append((layer.weights @ inputs[-1] + layer.bias).clip(0, HIDDEN_MOST / ONE))
    output = layers[-1].weights @ inputs[-1] + layers[-1].bias
    surprise = batch.draws.surprise * (WORTH * openness(output[0]) / batch.draws.pile)
    chance = (1 + np.tanh(output[0] / 2)) / 2
    error, left = errors(batch, chance, np.einsum("td,td->d", output[1:], surprise))
    slope = np.vstack([np.full_like(chance, CHANCE_WEIGHT), surprise]) * -error.astype(np.float32)
    slopes: list[Weights] = []
    for layer, signal in zip(reversed(layers), reversed(inputs), strict=True):
        slopes[:0] = [slope @ signal.T, slope.sum(axis=1, keepdims=True)]
        if layer is not layers[0]:
            slope = (layer.weights.T @ slope) * (signal > 0)
    return slopes, left


def train(batches: Sequence[Batch]) -> list[DenseLayer]:
    """AdamW, with a rate that falls to zero."""
    rng = np.random.default_rng(0)
    widths = (len(batches[0].draws.situation), *HIDDEN_UNITS, 1 + len(batches[0].draws.surprise))
    layers = [
        DenseLayer(
            rng.normal(0, 0.7 / into**0.5, (out, into)).astype(np.float32), np.zeros((out, 1), np.float32)
        )
        for into, out in pairwise(widths)
    ]
    parts = [part for layer in layers for part in layer]
    means, squares = ([np.zeros_like(part) for part in parts] for _ in range(2))
    step = 0
    for epoch in range(EPOCHS):
        left = []
        for chosen in rng.permutation(len(batches)):
            slopes, share = gradients(layers, batches[chosen])
            left.append(share)
            step += 1
            rate = LEARNING_RATE * (1 - step / (EPOCHS * len(batches))) * (1 - 0.999**step) ** 0.5
            for part, slope, mean, square in zip(parts, slopes, means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.001 * (slope**2 - square)
                part -= rate * (mean / (np.sqrt(square) + 1e-8) + WEIGHT_DECAY * part)
        print(f"  epoch {epoch + 1}: {np.mean(left):.1%} of the variance is left", flush=True)
    return layers


def whole_numbers(layers: Sequence[DenseLayer]) -> list[list[object]]:
    return [[np.rint(part * ONE).astype(int).tolist() for part in layer] for layer in layers]


def main() -> None:
    values = {}
    for kind in dict.fromkeys(table_kind(len(lineup)) for lineup in GAMES):
        print(kind, flush=True)
        lineups = [lineup for lineup in GAMES if table_kind(len(lineup)) == kind]
        values[kind] = whole_numbers(train([batch for lineup in lineups for batch in play_batches(lineup)]))
    file = NETWORKS[NEWEST_NETWORK].with_name(f"values-{NEWEST_NETWORK + 1}.json")
    print(f"Add {file} to NETWORKS. Stored games need the earlier ones as they are.")
    file.write_text(json.dumps(values, separators=(",", ":")).replace("],", "],\n") + "\n")


if __name__ == "__main__":
    main()

"""Fits the card values behind luck, and rewrites arena/worker/luck/values.json.

    python -m benchmarks._fit_luck

It plays example bots, and minimises what is left of each result once its luck is taken out.
"""

import json
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arena.record.keys import seating
from arena.worker.luck import described_draws
from arena.worker.luck.traits import Described
from arena.worker.luck.values import FILE, HIDDEN_MOST, HIDDEN_ONE, OUTPUT_ONE, Weights, table_kind
from arena_sdk import Rules
from benchmarks._games import play

T, R = "tactician", "random"
BATCHES = {(T, T): 1000, (T, R): 150, (R, R): 100, (T, T, T): 100, (T, T, T, T): 250, (T, T, R, R): 100}
"""How many batches each line-up plays. Close contests between sound bots matter most."""
GAMES_IN_BATCH = 240
HIDDEN_UNITS = 48
EPOCHS = 8
LEARNING_RATE = 0.004
WEIGHT_DECAY = 0.1
OUTPUT_SCALE = 0.05
"""About what a card is worth, so that both layers learn at one rate."""


class Batch(NamedTuple):
    draws: Described
    drawer: NDArray[np.int32]
    """For each draw, a position in the flattened `results`."""
    results: NDArray[np.float64]
    """By game and seat: 1 for a win, less that bot's mean."""


def play_batch(lineup: Sequence[str], batch: int) -> Batch:
    numbers = range(batch * GAMES_IN_BATCH, (batch + 1) * GAMES_IN_BATCH)
    games = [play(lineup, Rules(), f"fit {lineup}", number) for number in numbers]
    return batch_of(lineup, numbers, [game.log for game in games], [game.places for game in games])


def batch_of(
    lineup: Sequence[str], numbers: range, logs: Sequence[Sequence[int]], places: ArrayLike
) -> Batch:
    seats = len(lineup)
    game, seat, draws = zip(*described_draws(logs, Rules(), seats), strict=True)
    won = np.asarray(places) == 1
    names = np.array(lineup)[[seating(number, seats) for number in numbers]]
    means = sum((names == name) * won[names == name].mean() for name in dict.fromkeys(lineup))
    joined = Described(*(np.concatenate(parts, axis=-1) for parts in zip(*draws, strict=True)))
    return Batch(joined, (np.concatenate(game) * seats + np.concatenate(seat)).astype(np.int32), won - means)


def gradients(layers: Sequence[Weights], batch: Batch) -> tuple[list[Weights], float]:
    """Those of the squared residuals, and the share of the results' variance that is left in them."""
    into, into_bias, out, out_bias = layers
    situation = batch.draws.situation.astype(np.float32)
    surprise = batch.draws.surprise * (np.float32(OUTPUT_SCALE) / batch.draws.pile)
    hidden = (into @ situation + into_bias).clip(0, HIDDEN_MOST / HIDDEN_ONE)
    gain = np.einsum("td,td->d", out @ hidden + out_bias, surprise)
    gains = np.bincount(batch.drawer, gain, batch.results.size).reshape(batch.results.shape)
    seats = gains.shape[1]
    residuals = batch.results - (seats * gains - gains.sum(axis=1, keepdims=True)) / (seats - 1)
    by_worth = surprise * -residuals.astype(np.float32).take(batch.drawer)
    by_hidden = (out.T @ by_worth) * ((hidden > 0) & (hidden < HIDDEN_MOST / HIDDEN_ONE))
    slopes = [
        by_hidden @ situation.T,
        by_hidden.sum(axis=1, keepdims=True),
        by_worth @ hidden.T,
        by_worth.sum(axis=1, keepdims=True),
    ]
    return slopes, float((residuals**2).sum() / (batch.results**2).sum())


def train(batches: Sequence[Batch]) -> list[Weights]:
    """AdamW, with a rate that falls to zero."""
    rng = np.random.default_rng(0)
    inputs, outputs = len(batches[0].draws.situation), len(batches[0].draws.surprise)
    shapes = [(HIDDEN_UNITS, inputs), (HIDDEN_UNITS, 1), (outputs, HIDDEN_UNITS), (outputs, 1)]
    layers = [rng.normal(scale=0.1, size=shape).astype(np.float32) for shape in shapes]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    step = 0
    for epoch in range(EPOCHS):
        left = []
        for chosen in rng.permutation(len(batches)):
            slopes, share = gradients(layers, batches[chosen])
            left.append(share)
            step += 1
            rate = LEARNING_RATE * (1 - step / (EPOCHS * len(batches))) * (1 - 0.999**step) ** 0.5
            for layer, slope, mean, square in zip(layers, slopes, means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.001 * (slope**2 - square)
                layer -= rate * (mean / (np.sqrt(square) + 1e-8) + WEIGHT_DECAY * layer)
        print(f"  epoch {epoch + 1}: {np.mean(left):.1%} of the variance is left", flush=True)
    return layers


def whole_numbers(layers: Sequence[Weights]) -> dict[str, list[list[int]]]:
    out = OUTPUT_ONE * OUTPUT_SCALE
    ones = {"hidden": HIDDEN_ONE, "hidden_bias": HIDDEN_ONE, "output": out, "output_bias": HIDDEN_ONE * out}
    return {
        name: np.rint(layer * one).astype(int).tolist()
        for (name, one), layer in zip(ones.items(), layers, strict=True)
    }


def main() -> None:
    values = {}
    for kind in dict.fromkeys(table_kind(len(lineup)) for lineup in BATCHES):
        print(kind, flush=True)
        lineups = [lineup for lineup in BATCHES if table_kind(len(lineup)) == kind]
        batches = [play_batch(lineup, batch) for lineup in lineups for batch in range(BATCHES[lineup])]
        values[kind] = whole_numbers(train(batches))
    FILE.write_text(json.dumps(values, separators=(",", ":")).replace("],", "],\n") + "\n")


if __name__ == "__main__":
    main()

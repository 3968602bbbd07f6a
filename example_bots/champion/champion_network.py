"""A plain neural network in numpy."""

from collections.abc import Sequence

import numpy as np
from champion_features import Array


def signals(weights: Sequence[Array], inputs: Array) -> list[Array]:
    """The inputs, each hidden layer's values, and one output for each column of the inputs.

    `weights` holds each layer's matrix and then its bias.
    """
    layers = [inputs]
    for matrix, bias in zip(weights[:-2:2], weights[1::2], strict=False):
        signal = matrix @ layers[-1]
        signal += bias
        layers.append(np.maximum(signal, 0, out=signal))
    return [*layers, (weights[-2] @ layers[-1] + weights[-1])[0]]


def highest(scores: Array, starts: Array) -> Array:
    """Where the highest score is, in each of the runs that begin at `starts`.

    Of equal ones it takes the first, although rounding makes them differ with the size of the batch.
    """
    sizes = np.diff(starts, append=len(scores))
    best = np.flatnonzero(scores >= np.maximum.reduceat(scores, starts).repeat(sizes) - 1e-9)
    return best[best.searchsorted(starts)]

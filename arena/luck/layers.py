"""A small neural network whose weights are whole numbers, so that every sum is exact in 32-bit floats.

Its outputs therefore depend neither on the machine nor on how many draws are valued at once.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.luck.draws import Counts

Weights = NDArray[np.float32]

ONE = 128
"""What stands for 1.0 among the weights, the hidden values and the outputs."""
MOST = 20
"""The largest input. Larger counts tell nothing more."""
HIDDEN_MOST = 1023
_DRAWS_AT_ONCE = 2000  # few enough for the hidden values to stay in the processor's cache


class DenseLayer(NamedTuple):
    weights: Weights
    bias: Weights


def forward(layers: Sequence[DenseLayer], inputs: Counts) -> Weights:
    """The inputs and the outputs have a column for each draw."""
    firsts = range(0, inputs.shape[1] or 1, _DRAWS_AT_ONCE)
    return np.hstack([_outputs(layers, inputs[:, first : first + _DRAWS_AT_ONCE]) for first in firsts])


def _outputs(layers: Sequence[DenseLayer], inputs: Counts) -> Weights:
    first, *later = layers
    signal: NDArray[Any] = first.weights @ inputs.astype(np.float32)
    signal += first.bias
    for layer in later:
        signal = (layer.weights / ONE) @ np.rint(signal.clip(0, HIDDEN_MOST, out=signal), out=signal)
        signal += layer.bias
    return signal

"""What each trait of a card is worth in a situation: a small neural network, fixed before any game.

Its weights are small whole numbers, so every sum is exact in 32-bit floats. The result therefore depends
neither on the machine nor on how many draws are valued at once. `benchmarks/_fit_luck.py` makes them.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.luck.traits import Described

Weights = NDArray[np.float32]

NETWORKS = {1: Path(__file__).with_name("values.json")}
"""By the number that a game records. `verify` needs each released one as it was, so add and never replace."""
NEWEST_NETWORK = max(NETWORKS)
ONE = 128
"""What stands for 1.0 among the weights and the hidden values."""
HIDDEN_MOST = 1023
WORTH = 0.05
"""What an output of 1.0 is worth, in wins."""


class DenseLayer(NamedTuple):
    weights: Weights
    bias: Weights


@dataclass(frozen=True)
class Values:
    """The last layer's first output is the drawer's log odds to win, and the others are the traits' worth."""

    layers: tuple[DenseLayer, ...]

    def luck(self, draws: Described) -> NDArray[np.float64]:
        """How far each card raised its drawer's chance to win."""
        first, *later = self.layers
        signal: NDArray[np.floating] = first.weights @ draws.situation.astype(np.float32)
        signal += first.bias
        for layer in later:
            signal = (layer.weights / ONE) @ np.rint(signal.clip(0, HIDDEN_MOST, out=signal), out=signal)
            signal += layer.bias
        gain: NDArray[np.float64] = np.einsum("td,td->d", signal[1:], draws.surprise, dtype=np.float64)
        return gain * openness(signal[0] / ONE) / draws.pile * (WORTH / ONE)


def openness(log_odds: NDArray[np.floating]) -> NDArray[np.floating]:
    """1 in an even game, and less as it is decided, when cards matter less. It is near 4p(1 - p)."""
    root = 8 / (8 + log_odds * log_odds)
    return np.asarray(root * root)


def table_kind(seats: int) -> str:
    return "two seats" if seats == 2 else "more seats"


@cache
def values_for(kind: str, network: int = NEWEST_NETWORK) -> Values:
    layers = json.loads(NETWORKS[network].read_bytes())[kind]
    return Values(
        tuple(DenseLayer(*(np.array(part, dtype=np.float32) for part in layer)) for layer in layers)
    )

"""What each trait of a card is worth in a situation: a small neural network, fixed before any game.

Its weights are small whole numbers, so every sum is exact in 32-bit floats. The result therefore depends
neither on the machine nor on how many draws are valued at once. `benchmarks/_fit_luck.py` makes them.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from arena.worker.luck.traits import Described

Weights = NDArray[np.float32]

FILE = Path(__file__).with_name("values.json")
HIDDEN_ONE, HIDDEN_MOST = 128, 1023
OUTPUT_ONE = 4096
"""What stands for 1.0 among the weights of each layer. Hidden values are cut off at `HIDDEN_MOST`."""


@dataclass(frozen=True)
class Values:
    hidden: Weights
    hidden_bias: Weights
    output: Weights
    output_bias: Weights

    def luck(self, draws: Described) -> NDArray[np.float64]:
        """How far each card raised its drawer's chance to win."""
        hidden = self.hidden @ draws.situation.astype(np.float32)
        hidden += self.hidden_bias
        worth = self.output @ hidden.clip(0, HIDDEN_MOST, out=hidden) + self.output_bias
        gain: NDArray[np.float64] = np.einsum("td,td->d", worth, draws.surprise, dtype=np.float64)
        return gain / draws.pile / (HIDDEN_ONE * OUTPUT_ONE)


def table_kind(seats: int) -> str:
    return "two seats" if seats == 2 else "more seats"


@cache
def values_for(kind: str) -> Values:
    layers = json.loads(FILE.read_bytes())[kind]
    return Values(**{name: np.array(weights, dtype=np.float32) for name, weights in layers.items()})

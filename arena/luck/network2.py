"""Network 2. It gives each seat's chance to win, and how far each trait of a card moves that seat's log odds.

One small part values the deal, and a larger one all later cards. `benchmarks/_fit_luck` makes the weights.
The result is the same on every machine: each sum is exact or has a fixed order, and nothing calls `exp`.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from arena.luck.draws import WILDS, Draws, Positions, sizes
from arena.luck.features import Described, describe_deal, describe_play
from arena.luck.layers import ONE, DenseLayer, Weights, forward
from arena.record.game import LUCK_SCALE
from arena_sdk.engine import Rules, log

STAGES = {"deal": describe_deal, "play": describe_play}
OUTPUT_MOST = 1023
WORTH = 0.5
"""The log odds that an output of 1.0 is worth."""
_FOURS = WILDS.start + 1
_FINE = 1 << 16
"""Each draw's luck is rounded to this fraction of a part, so that a game's sum is exact in any order."""


@dataclass(frozen=True)
class Network2:
    stages: dict[str, tuple[DenseLayer, ...]]

    @classmethod
    def read(cls, file: Path, kind: str) -> "Network2":
        """Each array is a layer's weights, with its bias as the last column."""
        stages: dict[str, tuple[DenseLayer, ...]] = dict.fromkeys(STAGES, ())
        with np.load(file) as arrays:
            for name in sorted(arrays):
                table, stage, _ = name.split(", ")
                if table == kind:
                    layer = arrays[name].astype(np.float32)
                    stages[stage] += (DenseLayer(layer[:, :-1].copy(), layer[:, -1:].copy()),)
        return cls(stages)

    def outputs(self, stage: str, described: Described) -> Weights:
        outputs = forward(self.stages[stage], described.situation)
        outputs = np.rint(outputs.clip(-OUTPUT_MOST, OUTPUT_MOST, out=outputs), out=outputs)
        outputs /= ONE
        return outputs

    def luck(self, batches: Iterable[Draws], ends: Positions, rules: Rules, seats: int) -> NDArray[np.int64]:
        totals = np.zeros((seats, len(ends)))
        for batch in batches:
            for stage, draws in by_stage(batch, rules):
                described = STAGES[stage](draws, rules)
                outputs = self.outputs(stage, described)
                moved = np.rint(gains(outputs, described, chances(outputs, described)) * (LUCK_SCALE * _FINE))
                game = ends.searchsorted(draws.at, side="right")
                totals += [np.bincount(game, row, len(ends)) for row in moved]
        running = np.rint(totals.cumsum(axis=0) / _FINE).astype(np.int64)
        running[-1] = 0  # rounding the running sums keeps a game's total at zero
        return np.asarray(np.diff(running, axis=0, prepend=0).T)


def by_stage(draws: Draws, rules: Rules) -> Iterator[tuple[str, Draws]]:
    """Leaves out the cards that are taken once the round is decided.

    A Wild Draw Four that is turned first goes back, so it is left out, and taken out of `draws.pile`.
    """
    dealt, turned = draws.kind == log.DEAL, draws.kind == log.FLIP
    draws.pile[turned, :, _FOURS] = 0
    put_back = turned & (draws.card[:, 0, _FOURS] > 0)
    holders = (sizes(draws.hands) > 0).sum(axis=0)
    undecided = holders >= (2 if rules.finish == "play_on" else len(draws.hands))
    for stage, chosen in zip(STAGES, (dealt, undecided & ~dealt & ~put_back), strict=True):
        if chosen.any():
            yield stage, draws.only(np.flatnonzero(chosen))


def chances(outputs: Weights, draws: Described) -> Weights:
    """By seat, before the card. The first outputs are the log odds of each role, then of each outline."""
    marks = draws.marks
    log_odds = (outputs[: len(marks), None] * marks).sum(axis=0)
    odds: Weights = (1 + log_odds.clip(-12, 12) / 32) * marks.any(axis=0)
    for _ in range(5):  # (1 + x / 32) ** 32 is near exp(x)
        odds *= odds
    return np.asarray(odds / sum(odds))


def gains(outputs: Weights, draws: Described, chance: Weights) -> Weights:
    """By seat, how far the card raised its chance. The other outputs are the traits' worth, role by role."""
    worth = outputs[len(draws.roles) + len(draws.outlines) :].reshape(-1, *draws.surprise.shape)
    by_role = np.einsum("rtd,td->rd", worth, draws.surprise.astype(np.float32)) / draws.pile * WORTH
    lift: Weights = chance * (by_role[:, None] * draws.roles[: len(by_role)]).sum(axis=0)
    return lift - chance * sum(lift)

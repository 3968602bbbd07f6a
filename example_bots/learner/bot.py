"""Plays the action that a small network scores highest. `train.py` made its weights."""

import json
from operator import mul
from pathlib import Path
from typing import ClassVar

from learner_features import ENCODER, Features

from arena_sdk import Bot, Move, Turn


class Learner(Bot):
    units: ClassVar[list[list[float]]]
    """Each hidden unit's weight in the score, its bias, and its weight for each feature."""

    @classmethod
    def on_load(cls) -> None:
        cls.units = json.loads(Path(__file__).with_name("weights.json").read_bytes())

    def play(self, turn: Turn) -> Move:
        actions = [action for action, legal in enumerate(ENCODER.mask(turn)) if legal]
        scores = [self.score(row) for row in Features(ENCODER.observation(turn)).rows(actions)]
        return ENCODER.move(turn, actions[scores.index(max(scores))])

    def score(self, row: list[float]) -> float:
        inputs = [0.0, 1.0, *row]
        return sum(unit[0] * max(0.0, sum(map(mul, unit, inputs))) for unit in self.units)

"""Plays the action that a network scores highest. `train.py` made its weights, by self-play."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

import numpy as np
from champion_features import ENCODER, Array, Choices
from champion_network import highest, signals

from arena_sdk import Bot, Decision, Move, Turn


class Champion(Bot):
    weights: ClassVar[list[Array]]

    @classmethod
    def on_load(cls) -> None:
        with np.load(Path(__file__).with_name("weights.npz")) as file:
            # In 32 bits, rounding would decide close choices, and a seed would not repeat its games.
            cls.weights = [part.astype(np.float64) for part in file.values()]

    @classmethod
    def play_many(cls, turns: Sequence[Turn]) -> list[Move]:
        observations = np.array([ENCODER.observation(turn) for turn in turns])
        masks = np.array([ENCODER.mask(turn) for turn in turns])
        choices = Choices(observations, masks, turns[0].rules)
        actions = choices.actions[highest(signals(cls.weights, choices.features)[-1], choices.starts)]
        return [
            gift(turn) if turn.decision is Decision.GIFT else ENCODER.move(turn, action)
            for turn, action in zip(turns, actions, strict=True)
        ]


def gift(turn: Turn) -> Move:
    """A number of our shortest colour. In training nobody forgets to call UNO, so no gift was ever made."""
    colors = [card.color for card in turn.hand]
    card = min(turn.hand, key=lambda card: (card.is_wild, card.number is None, colors.count(card.color)))
    return Move.parse(f"give:{card}")

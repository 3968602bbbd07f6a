"""Sorts what a user gives as an opponent into the three kinds that a game can seat."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arena_sdk.bot import Bot
from arena_sdk.engine import IllegalMove
from arena_sdk.learn.vector.actions import checked_actions, is_legal
from arena_sdk.learn.vector.networks import OnnxNetwork, Predictor
from arena_sdk.testing.bots import load_bot


class BuiltIn(Enum):
    LEARNER = auto()
    RANDOM = auto()


@dataclass(frozen=True, eq=False)
class Policy:
    """An opponent that answers for many games at once."""

    name: str
    choose: Callable[[NDArray[np.uint8], NDArray[np.bool_]], Any]

    def __eq__(self, other: object) -> bool:
        """The user's own `==` may compare arrays of weights."""
        return isinstance(other, Policy) and other.choose is self.choose

    def actions(self, observations: NDArray[np.uint8], masks: NDArray[np.bool_]) -> NDArray[np.int64]:
        answer = self.choose(observations, masks.copy())
        actions = checked_actions(answer, len(masks), f"the answer of the opponent {self.name}")
        if not (legal := is_legal(actions, masks)).all():
            row = legal.argmin()
            raise IllegalMove(
                f"the opponent {self.name} chose action {actions[row]} in row {row}, "
                f"whose mask allows only {masks[row].nonzero()[0].tolist()}"
            )
        return actions


Player = BuiltIn | Policy | type[Bot]


def as_player(opponent: Any) -> Player:
    if isinstance(opponent, str) and opponent == "random":
        return BuiltIn.RANDOM
    if isinstance(opponent, str | Path) and Path(opponent).suffix.lower() == ".onnx":
        return Policy(str(opponent), OnnxNetwork(Path(opponent).absolute()))
    if isinstance(opponent, str | Path) and Path(opponent).suffix.lower() == ".zip":
        raise TypeError(
            f"{opponent} is an archive. If it is an sb3 model, give MaskablePPO.load(...) of it. "
            "If it is a bot, unpack it first."
        )
    if isinstance(opponent, str | Path | type | Bot):
        return load_bot(opponent)  # type: ignore[arg-type]  # It explains what is wrong with MyBot().
    name = getattr(opponent, "__name__", type(opponent).__name__)
    if hasattr(opponent, "predict"):  # An sb3 policy is callable too, with other arguments.
        return Policy(name, Predictor(opponent))
    if callable(opponent):
        return Policy(name, opponent)
    raise TypeError(
        "an opponent is a bot, a function of observations and masks, an sb3 model or the path of "
        f"an .onnx file, not a {name}"
    )

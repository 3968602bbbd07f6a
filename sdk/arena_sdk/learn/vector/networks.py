"""Frozen networks, as functions of observations and masks. Each chooses its best legal action."""

import inspect
import io
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arena_sdk.learn.layout import ACTION_COUNT

_INPUT_TYPES = {"tensor(float)": np.float32, "tensor(double)": np.float64, "tensor(uint8)": np.uint8}


class OnnxNetwork:
    """A model that takes rows of observations, and whose first output has a score for each action."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._session = _open(path)
        given, *more = self._session.get_inputs()
        if more or len(given.shape) != 2 or given.type not in _INPUT_TYPES:
            raise ValueError(
                f"{path} must have one input: rows of observations, as float32, float64 or uint8."
            )
        rows, self._width = given.shape
        if isinstance(rows, int):
            raise ValueError(
                f"{path} takes exactly {rows} rows. Export it again, with a dynamic size for the first axis."
            )
        self._input, self._type = given.name, _INPUT_TYPES[given.type]

    def __call__(self, observations: NDArray[np.uint8], masks: NDArray[np.bool_]) -> Any:
        if isinstance(self._width, int) and self._width != observations.shape[1]:
            raise ValueError(
                f"{self._path} takes {self._width} numbers, and an observation has {observations.shape[1]}. "
                "Give vector_env the version that the model was trained with."
            )
        scores = self._session.run(None, {self._input: observations.astype(self._type)})[0]
        if scores.shape != masks.shape:
            raise ValueError(
                f"the first output of {self._path} must have {ACTION_COUNT} scores for each observation, "
                f"but its shape is {scores.shape}."
            )
        return np.where(masks, scores, -np.inf).argmax(axis=1)

    def __reduce__(self) -> tuple[Any, ...]:
        return OnnxNetwork, (self._path,)


def _open(path: Path) -> Any:
    if not path.is_file():
        raise FileNotFoundError(f"there is no file {path}")
    try:
        import onnxruntime
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{error}. The opponent {path.name} needs it: pip install onnxruntime", name=error.name
        ) from error
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # The idle threads of a pool's models would spin on every core.
    try:
        return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # Its errors have no base class of their own.
        raise ValueError(f"{path} cannot be loaded as an ONNX model: {error}") from error


class Predictor:
    """Anything with the `predict` method of sb3-contrib's MaskablePPO."""

    def __init__(self, model: Any) -> None:
        try:
            inspect.signature(model.predict).bind(None, action_masks=None, deterministic=True)
        except TypeError:
            raise TypeError(
                f"{type(model).__name__}.predict must take action_masks and deterministic, as MaskablePPO's "
                "does. Otherwise, give a function of observations and masks as the opponent."
            ) from None
        policy = getattr(model, "policy", model)
        is_sb3 = any(base.__module__.startswith("stable_baselines3.") for base in type(policy).__mro__)
        self._model = _snapshot(policy) if is_sb3 else model

    def __call__(self, observations: NDArray[np.uint8], masks: NDArray[np.bool_]) -> Any:
        return self._model.predict(observations, action_masks=masks, deterministic=True)[0]


def _snapshot(policy: Any) -> Any:
    """`deepcopy` fails on a policy that has been trained, because it keeps its last tensors."""
    policy.save(file := io.BytesIO())
    file.seek(0)
    return type(policy).load(file, device=policy.device)

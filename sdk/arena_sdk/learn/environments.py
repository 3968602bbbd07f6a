"""Makes the environments. Their libraries are imported only when called, since a bot has none of them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import Enum
from numbers import Integral
from typing import TYPE_CHECKING, Any

from arena_sdk.engine import Rules
from arena_sdk.learn.layout import check_version
from arena_sdk.learn.vector.pool import Pool
from arena_sdk.testing.bots import AnyBot, load_bot

if TYPE_CHECKING:
    from arena_sdk.learn.aec import UnoAECEnv
    from arena_sdk.learn.solo import UnoEnv
    from arena_sdk.learn.vector.environment import UnoVectorEnv


def aec_env(rules: Rules | str = "official", seats: int = 2, *, version: int = 1) -> "UnoAECEnv":
    """A PettingZoo AEC environment, whose agents are `player_0` and so on, by seat.

    An observation is `{"observation": ..., "action_mask": ...}`, in that `version` of the `Encoder`.
    """
    check_version(version)
    with _extra_needed():
        from arena_sdk.learn.aec import UnoAECEnv
    return UnoAECEnv(_rules(rules), seats, version)


def gym_env(
    opponents: Sequence[AnyBot] = ("random",), rules: Rules | str = "official", *, version: int = 1
) -> "UnoEnv":
    """A Gymnasium environment against fixed bots: classes, paths or example bots' names.

    Seats are assigned at random for each game. The mask is in `info["action_mask"]`.
    """
    check_version(version)
    if isinstance(opponents, str):
        raise TypeError(f'opponents must be a list, such as ["{opponents}"]')
    with _extra_needed():
        from arena_sdk.learn.solo import UnoEnv
    return UnoEnv([load_bot(bot) for bot in opponents], _rules(rules), version)


def vector_env(
    num_envs: int = 256,
    opponents: Sequence[Any] = ("random",),
    rules: Rules | str = "official",
    *,
    version: int = 1,
    autoreset_mode: Enum | str = "NextStep",
) -> "UnoVectorEnv":
    """A Gymnasium `VectorEnv` of `num_envs` games on the compiled simulator. It needs the extra `fast` too.

    There is one opponent for each other seat: "random", a function `(observations, masks) -> actions`, an
    sb3 model, the path of an ONNX file, a `Pool`, or any bot that `gym_env` takes, which is slower.
    Seats are assigned at random for each game. The masks are in `info["action_mask"]`.
    """
    check_version(version)
    if not isinstance(num_envs, Integral):
        raise TypeError(f"the first argument is the number of games, not {num_envs!r}")
    if not isinstance(opponents, list | tuple):
        example = f'"{opponents}"' if isinstance(opponents, str) else "opponent"
        raise TypeError(f"opponents must be a list with one for each other seat, such as [{example}]")
    with _extra_needed("vector_env needs the learn and fast extras", "learn,fast"):
        from arena_sdk.learn.vector.environment import UnoVectorEnv
    return UnoVectorEnv(
        int(num_envs), [_pool(each) for each in opponents], _rules(rules), version, autoreset_mode
    )


def _pool(opponent: Any) -> Pool:
    if isinstance(opponent, Pool):
        return opponent
    return Pool(opponent if isinstance(opponent, list | tuple) else [opponent])


def _rules(rules: Rules | str) -> Rules:
    return rules if isinstance(rules, Rules) else Rules.preset(rules)


@contextmanager
def _extra_needed(
    need: str = "The environments need the learn extra", extras: str = "learn"
) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"No module named {error.name!r}. {need}: in the checkout, pip install '.[{extras}]'",
            name=error.name,
        ) from error

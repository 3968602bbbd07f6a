"""Makes the environments. Their libraries are imported only when called, since a bot has none of them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from arena_sdk.engine import Rules
from arena_sdk.learn.layout import check_version
from arena_sdk.testing.bots import AnyBot, load_bot

if TYPE_CHECKING:
    from arena_sdk.learn.aec import UnoAECEnv
    from arena_sdk.learn.solo import UnoEnv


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


def _rules(rules: Rules | str) -> Rules:
    return rules if isinstance(rules, Rules) else Rules.preset(rules)


@contextmanager
def _extra_needed() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{error}. The environments need the learn extra: in the checkout, pip install '.[learn]'",
            name=error.name,
        ) from error

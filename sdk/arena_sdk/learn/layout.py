"""Where each number stands in version 1 of the encoding. Weights depend on it, so it never changes."""

from collections.abc import Mapping
from itertools import accumulate
from types import MappingProxyType

VERSIONS = (1,)

FACES = 58
"""The 52 coloured faces, Wild, Wild Draw Four, and a rule set's extra cards in its own order."""
OTHERS = 9


def _laid_out(sizes: Mapping[str, int]) -> Mapping[str, slice]:
    ends = zip(sizes.items(), accumulate(sizes.values()), strict=True)
    return MappingProxyType({name: slice(end - size, end) for (name, size), end in ends})


OBSERVATION = _laid_out(
    {"hand": FACES, "top": FACES, "color": 4, "color_before": 4, "decision": 9, "owed": 1, "counts": OTHERS}
    | {"scores": 1 + OTHERS, "discards": FACES, "known": FACES, "lacks": 4 * OTHERS}
)
ACTIONS = _laid_out(
    {"play": 52, "play_wild": 4 * (FACES - 52), "draw": 1, "pass": 1, "challenge": 1, "accept": 1}
    | {"color": 4, "give": FACES, "target": OTHERS}
)
OBSERVATION_SIZE = OBSERVATION["lacks"].stop
ACTION_COUNT = ACTIONS["target"].stop


def check_version(version: int) -> None:
    if version not in VERSIONS:
        raise ValueError(f"this SDK has no encoding of version {version!r}. Its latest is {VERSIONS[-1]}.")

"""Where each number stands in each version of the encoding. Weights depend on it, so none ever changes."""

from collections.abc import Mapping
from itertools import accumulate
from types import MappingProxyType

FACES = 58
"""The 52 coloured faces, Wild, Wild Draw Four, and a rule set's extra cards in its own order."""
OTHERS = 9
RANKS = 13
HABITS = ("draws", "plays", "wilds", "challenges", "accepts", "bluffs")
MOVES_KEPT = 8


def _laid_out(sizes: Mapping[str, int]) -> Mapping[str, slice]:
    ends = zip(sizes.items(), accumulate(sizes.values()), strict=True)
    return MappingProxyType({name: slice(end - size, end) for (name, size), end in ends})


MOVE_PARTS = _laid_out({"mine": 1, "next": 1, "color": 4, "rank": RANKS + 2, "draw": 1})
"""Of each move in `history`."""
MOVE_SIZE = MOVE_PARTS["draw"].stop

_FIRST = {"hand": FACES, "top": FACES, "color": 4, "color_before": 4, "decision": 9, "owed": 1}
_FIRST |= {"counts": OTHERS, "scores": 1 + OTHERS, "discards": FACES, "known": FACES, "lacks": 4 * OTHERS}
_ADDED = {"may_hold": 4 * (1 + OTHERS), "may_hold_ranks": RANKS, "habits": len(HABITS) * (1 + OTHERS)}
_ADDED |= {"history": MOVES_KEPT * MOVE_SIZE}
OBSERVATIONS = {1: _laid_out(_FIRST), 2: _laid_out(_FIRST | _ADDED)}
"""By version. Each begins with the one before it."""
SIZES = {version: max(part.stop for part in parts.values()) for version, parts in OBSERVATIONS.items()}
VERSIONS = tuple(OBSERVATIONS)
OBSERVATION, OBSERVATION_SIZE = OBSERVATIONS[1], SIZES[1]
ACTIONS = _laid_out(
    {"play": 52, "play_wild": 4 * (FACES - 52), "draw": 1, "pass": 1, "challenge": 1, "accept": 1}
    | {"color": 4, "give": FACES, "target": OTHERS}
)
ACTION_COUNT = ACTIONS["target"].stop


def check_version(version: int) -> None:
    if version not in VERSIONS:
        raise ValueError(f"this SDK has no encoding of version {version!r}. Its latest is {VERSIONS[-1]}.")

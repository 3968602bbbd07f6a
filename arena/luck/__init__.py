"""The luck of the cards: a number for each seat whose mean is zero, whatever the bots do.

Each card dealt or drawn adds its worth, less the mean worth of the pile that it came from. Worth depends only
on what happened before, and any card of the pile was as likely to come. So poor values make luck explain less
of a result, but can never favour a bot. docs/performance.md has the figures.
"""

import struct
from collections.abc import Sequence
from functools import cache

import numpy as np

from arena.luck.draws import batches_of_draws
from arena.luck.values import NEWEST_NETWORK, table_kind, values_for
from arena_sdk.engine import Rules


def measure_luck(
    logs: Sequence[Sequence[int]], rules: Rules, seats: int, network: int = NEWEST_NETWORK
) -> list[tuple[int, ...]]:
    """Each game's luck by seat, in parts of `LUCK_SCALE`. What one seat gains, the others lose."""
    _keep_freed_memory()
    events = np.frombuffer(b"".join([struct.pack(f"<{len(game)}I", *game) for game in logs]), dtype="<u4")
    ends = np.cumsum([len(game) for game in logs])
    values = values_for(table_kind(seats), network)
    return list(map(tuple, values.luck(batches_of_draws(events, rules, seats), ends, rules, seats).tolist()))


@cache
def _keep_freed_memory() -> None:
    """Once glibc has freed a block this large, it keeps as much for reuse.

    Otherwise each batch gets its arrays afresh from the kernel, which adds up to a sixth to the time.
    """
    np.empty(30 << 20, dtype=np.uint8)

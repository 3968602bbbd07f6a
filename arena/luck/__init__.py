"""The luck of the cards: a number for each seat whose mean is zero, whatever the bots do.

Each card dealt or drawn adds its worth, less the mean worth of the pile that it came from. Worth depends only
on what happened before, and any card of the pile was as likely to come. So poor values make luck explain less
of a result, but can never favour a bot. docs/performance.md has the figures.
"""

import struct
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from arena.luck.draws import Positions, find_draws
from arena.luck.traits import Described, describe
from arena.luck.values import NEWEST_NETWORK, table_kind, values_for
from arena.record.game import LUCK_SCALE
from arena_sdk.engine import Rules, log

_EVENTS_AT_ONCE = 6000  # few enough for the arrays to stay in the processor's cache


def measure_luck(
    logs: Sequence[Sequence[int]], rules: Rules, seats: int, network: int = NEWEST_NETWORK
) -> list[tuple[int, ...]]:
    """Each game's luck by seat, in parts of `LUCK_SCALE`. What one seat gains, the others lose equally."""
    values = values_for(table_kind(seats), network)
    gains = np.zeros((len(logs), seats))
    for game, seat, draws in described_draws(logs, rules, seats):
        np.add.at(gains.reshape(-1), game * seats + seat, values.luck(draws))
    parts = np.rint(gains * LUCK_SCALE / (seats - 1)).astype(np.int64)
    return list(map(tuple, (seats * parts - parts.sum(axis=1, keepdims=True)).tolist()))


def described_draws(
    logs: Sequence[Sequence[int]], rules: Rules, seats: int
) -> Iterator[tuple[Positions, NDArray[np.uint8], Described]]:
    """The random draws of `logs` in order, a few rounds at a time, with the game and the seat of each."""
    events = np.frombuffer(b"".join([struct.pack(f"<{len(game)}I", *game) for game in logs]), dtype="<u4")
    ends = np.cumsum([len(game) for game in logs])
    rounds = np.flatnonzero(events & 0xFF == log.ROUND)
    cuts = rounds[np.diff(rounds // _EVENTS_AT_ONCE, prepend=-1) > 0]
    for start, stop in pairwise([*cuts, len(events)]):
        draws = find_draws(events[start:stop], rules, seats)
        yield ends.searchsorted(start + draws.at, side="right"), draws.seat, describe(draws)

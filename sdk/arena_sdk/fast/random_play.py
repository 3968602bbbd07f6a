"""Plays as the example bot `random` does."""

from typing import Annotated

import numpy as np

from arena_sdk.engine import Game
from arena_sdk.fast.choices import PASSIVE
from arena_sdk.fast.compiler import Array, compiled
from arena_sdk.fast.flow import step
from arena_sdk.fast.intrinsics import bit_count, lowest_bit
from arena_sdk.fast.numbers import NOBODY, SWAP, TARGET
from arena_sdk.fast.starts import Seed, checked_count, copies
from arena_sdk.fast.state import State, after, copy, uniform

MAX_PLAYOUTS = 10**10
_AT_ONCE = 200_000  # Ctrl-C is seen only between calls.


@compiled
def random_action(s: State) -> int:
    """Any play, each as likely. With none, the move that `Turn.default` would be."""
    if s.to_move == NOBODY:
        raise ValueError("the game is over, so there is no action")
    plays, others = s.allowed[0], s.allowed[1]
    if plays:
        skipped = uniform(s, bit_count(plays))
        for at in range(6):  # A loop of random length would be mispredicted.
            plays &= plays - (at < skipped)
        for _ in range(skipped - 6):
            plays &= plays - 1
        return lowest_bit(plays)
    if others:
        return 64 + lowest_bit(others & PASSIVE or others)
    if s.decision != SWAP:
        return 128 + lowest_bit(s.allowed[2])
    action, seat = TARGET, after(s, s.to_move)
    while seat != lowest_bit(s.playing ^ 1 << s.to_move):
        action, seat = action + 1, after(s, seat)
    return action


@compiled
def playout(s: State) -> int:
    """Play to the end with `random_action` in every seat. Returns the winner, or -1 if there is none."""
    while s.to_move != NOBODY:
        step(s, random_action(s))
    return s.winner


@compiled
def _count_wins(start: State, game: State, count: int, wins: Annotated[Array, np.int64, 1]) -> None:
    for _ in range(count):
        start.random = game.random
        copy(start, game)
        if playout(game) != NOBODY:
            wins[game.winner] += 1


def playouts(game: Game, count: int, *, seed: Seed = None) -> Array:
    """By seat, how many of `count` games it wins from this position if all play as `random` does.

    The draw pile keeps its order. To try other orders and hidden hands, use `samples`.
    """
    count = checked_count(count, MAX_PLAYOUTS, "playouts")
    start, scratch = copies(game, 2, seed=seed)
    wins = np.zeros(len(game.counts), np.int64)
    for done in range(0, count, _AT_ONCE):
        _count_wins(start, scratch, min(_AT_ONCE, count - done), wins)
    return wins

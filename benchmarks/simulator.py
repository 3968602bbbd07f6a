"""The compiled simulator in random play at two seats, beside OpenSpiel and the plain environments.

A seat of ours draws only when it cannot play. Compiling is not timed.
"""

import random
import time
from collections.abc import Callable
from typing import Any

import numba
import numpy as np

from arena_sdk.fast import Batch, State, deal, deals, random_action, step
from arena_sdk.learn import gym_env, vector_env
from benchmarks._command import arena
from benchmarks._figures import REPEATS, Rate, in_turn, show_ratio, spread
from benchmarks._peers import peer_rate
from benchmarks.environment import aec

_PLAYOUTS, _GYM_GAMES = 1_000_000, 5_000
_AT_ONCE, _STEPS = 1024, 4_000
_FIRST_OTHER = 76
"""The actions below this are plays."""
_compiled: Callable[[Callable[..., Any]], Callable[..., Any]] = numba.njit


@_compiled
def _deal_and_play(state: State, games: int) -> int:
    """Written as an author would, with the public functions. Returns the number of decisions."""
    decisions = 0
    for _ in range(games):
        deal(state)
        while state.to_move >= 0:
            step(state, random_action(state))
            decisions += 1
    return decisions


@_compiled
def _choose(masks: Any, chances: Any) -> Any:
    """From the masks alone, as a policy would: any play, or else the first legal action."""
    actions, plays = np.empty(len(masks), np.int64), np.empty(_FIRST_OTHER + 1, np.int64)
    for game, mask in enumerate(masks):
        count = 0
        for action in range(_FIRST_OTHER):
            plays[count] = action
            count += mask[action]
        other = _FIRST_OTHER
        while not count and not mask[other]:
            other += 1
        actions[game] = plays[int(chances[game] * count)] if count else other
    return actions


def playouts() -> Rate:
    [state] = deals(1, seed=0)
    _deal_and_play(state, 1)
    began = time.perf_counter()
    decisions = _deal_and_play(state, _PLAYOUTS)
    seconds = time.perf_counter() - began
    return Rate(_PLAYOUTS / seconds, decisions / seconds)


def batch(*, time_choosing: bool) -> Rate:
    games, rng, ended, stepping = Batch(_AT_ONCE, seed=0), np.random.default_rng(0), 0, 0.0
    _choose(games.masks, rng.random(_AT_ONCE))
    began = time.perf_counter()
    for _ in range(_STEPS):
        actions = _choose(games.masks, rng.random(_AT_ONCE))
        chosen = time.perf_counter()
        _, done = games.step(actions)
        stepping += time.perf_counter() - chosen
        ended += int(np.count_nonzero(done))
    seconds = time.perf_counter() - began if time_choosing else stepping
    return Rate(ended / seconds, _AT_ONCE * _STEPS / seconds)


def vector() -> Rate:
    env, rng, ended = vector_env(_AT_ONCE), np.random.default_rng(0), 0
    _, info = env.reset(seed=0)
    _choose(info["action_mask"], rng.random(_AT_ONCE))
    began = time.perf_counter()
    for _ in range(_STEPS):
        _, _, terminated, _, info = env.step(_choose(info["action_mask"], rng.random(_AT_ONCE)))
        ended += int(np.count_nonzero(terminated))
    seconds = time.perf_counter() - began
    return Rate(ended / seconds, (_AT_ONCE * _STEPS - ended) / seconds)  # The step after an end only resets.


def gym() -> Rate:
    env, choose, steps = gym_env(), random.Random(0).choice, 0
    env.reset(seed=0)
    began = time.perf_counter()
    for _ in range(_GYM_GAMES):
        (_, info), over = env.reset(), False
        while not over:
            legal = info["action_mask"].view(bool).nonzero()[0].tolist()
            _, _, over, _, info = env.step(choose(legal[:-1] or legal))
            steps += 1
    seconds = time.perf_counter() - began
    return Rate(_GYM_GAMES / seconds, steps / seconds)


def cold_start() -> None:
    """Each match starts new containers, from images that the check has built."""
    memory = arena("check", "monte_carlo").result["peak_memory"] / 2**20
    for bot in ("monte_carlo", "tactician"):
        seconds = [arena("match", bot, "random", "--games", 1).seconds for _ in range(REPEATS)]
        print(f"  => a whole `arena match` of one game, with {bot}: {spread(seconds, '.1f')} s")
    print(f"  => monte_carlo's memory peaks at {memory:.0f} MiB; the limits are 20 s and 512 MiB")


def main() -> None:
    print("Both deal each game. OpenSpiel's decisions include its chance moves, and ours have none.")
    ours, theirs = in_turn(
        {"playouts": playouts, "OpenSpiel's crazy_eights": lambda: peer_rate("crazy_eights")}
    )
    show_ratio("playouts against crazy_eights", ours, theirs, "games", 10)
    show_ratio("playouts against crazy_eights", ours, theirs, "decisions")

    print(f"With observations and masks, {_AT_ONCE:,} games at once. Choosing the actions is timed too.")
    ours, _, theirs = in_turn(
        {
            "Batch": lambda: batch(time_choosing=True),
            "Batch.step alone, without choosing": lambda: batch(time_choosing=False),
            "aec_env": aec,
        }
    )
    show_ratio("Batch against aec_env", ours, theirs, "decisions", 30)

    print("Against `random`, whose decisions are timed and not counted. Choosing the actions is timed too.")
    ours, theirs = in_turn({"vector_env": vector, "gym_env": gym})
    show_ratio("vector_env against gym_env", ours, theirs, "decisions")

    print("A bot that uses it, in Docker.")
    cold_start()

"""The PettingZoo environment in random play, beside RLCard's env.step."""

import random
import time

from arena_sdk.learn import aec_env
from benchmarks._figures import Rate, in_turn, show_ratio
from benchmarks._peers import peer_rate

_GAMES = 8_000


def aec() -> Rate:
    """Each step makes an observation and a mask. As in RLCard, a seat draws only when it cannot play."""
    env, choose, steps = aec_env(), random.Random(0).choice, 0
    env.reset(seed=0)
    began = time.perf_counter()
    for _ in range(_GAMES):
        env.reset()
        for _ in env.agent_iter():
            observed, _, over, _, _ = env.last()
            legal = observed["action_mask"].view(bool).nonzero()[0].tolist()
            env.step(None if over else choose(legal[:-1] or legal))
            steps += not over
    seconds = time.perf_counter() - began
    return Rate(_GAMES / seconds, steps / seconds)


def main() -> None:
    ours, theirs = in_turn({"aec_env": aec, "RLCard's env.step": lambda: peer_rate("rlcard_step")})
    show_ratio("aec_env against env.step", ours, theirs, "decisions", 1)

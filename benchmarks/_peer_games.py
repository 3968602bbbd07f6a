"""Runs in the peers' environment: plays random games on one of them, and prints the rates as JSON."""

import contextlib
import io
import itertools
import json
import random
import sys
import time
from collections.abc import Callable

Play = Callable[[], int]
"""Plays one game, and returns the number of decisions in it."""


def rlcard_run() -> Play:
    import rlcard
    from rlcard.agents import RandomAgent

    env = rlcard.make("uno")
    env.set_agents([RandomAgent(env.num_actions) for _ in range(env.num_players)])

    def play() -> int:
        before = env.timestep
        env.run(is_training=True)  # the faster way: evaluation also works out each action's probability
        return int(env.timestep - before)

    return play


def rlcard_step() -> Play:
    import rlcard

    env = rlcard.make("uno")

    def play() -> int:
        state, steps = env.reset()[0], 0
        while not env.is_over():
            state = env.step(random.choice(list(state["legal_actions"])))[0]
            steps += 1
        return steps

    return play


def rlcard_game() -> Play:
    from rlcard.games.uno.game import UnoGame

    game = UnoGame()

    def play() -> int:
        state, steps = game.init_game()[0], 0
        while not game.is_over():
            state = game.step(random.choice(state["legal_actions"]))[0]
            steps += 1
        return steps

    return play


def connectx() -> Play:
    with contextlib.redirect_stderr(io.StringIO()):  # It names each game whose dependencies are missing.
        import kaggle_environments

    env = kaggle_environments.make("connectx")
    return lambda: len(env.run(["random", "random"])) - 1


def crazy_eights() -> Play:
    """Each game is one call into C++. Its steps include chance moves: one for each card dealt or drawn."""
    import pyspiel

    game, seeds = pyspiel.load_game("crazy_eights", {"players": 2}), itertools.count()
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]

    def play() -> int:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, next(seeds))
        return int(state.move_number())

    return play


PEERS = {peer.__name__: peer for peer in (rlcard_run, rlcard_step, rlcard_game, connectx, crazy_eights)}


def main() -> None:
    play, seconds = PEERS[sys.argv[1]](), float(sys.argv[2])
    games = decisions = 0
    began = time.perf_counter()
    while (elapsed := time.perf_counter() - began) < seconds:
        decisions += play()
        games += 1
    print(json.dumps([games / elapsed, decisions / elapsed]))


if __name__ == "__main__":
    main()

"""The bare engine in random play, beside RLCard's UnoGame."""

import random
import time

from arena_sdk import Game, Rules
from arena_sdk.engine import CALL, make_move, new_game
from benchmarks._figures import Rate, in_turn, show_ratio
from benchmarks._peers import peer_rate

_GAMES = 15_000


def bare() -> Rate:
    """As in RLCard, a seat draws only when it cannot play."""
    rules, choose, decisions = Rules(), random.Random(0).choice, 0
    began = time.perf_counter()
    for number in range(_GAMES):
        state = new_game(rules, 2, b"%d" % number)
        while state.places is None:
            legal = state.legal
            make_move(state, (choose(legal.plays) if legal.plays else legal.default).code | CALL)
            decisions += 1
    seconds = time.perf_counter() - began
    return Rate(_GAMES / seconds, decisions / seconds)


def public() -> Rate:
    """Through `Game`, which checks each move, as a searching bot does."""
    rules, choose, decisions = Rules(), random.Random(0).choice, 0
    began = time.perf_counter()
    for number in range(_GAMES):
        game = Game.new(rules, 2, number)
        while legal := game.legal_moves():
            game.play(choose(legal[:-1] or legal).with_uno())
            decisions += 1
    seconds = time.perf_counter() - began
    return Rate(_GAMES / seconds, decisions / seconds)


def main() -> None:
    ours, _, theirs = in_turn(
        {"the engine": bare, "through Game": public, "RLCard's UnoGame": lambda: peer_rate("rlcard_game")}
    )
    show_ratio("the engine against UnoGame", ours, theirs, "games", 2.5)

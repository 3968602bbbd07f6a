"""Real turns, from games of random moves and faults."""

from math import inf
from random import Random

from arena_sdk import Bot, Game, Turn
from arena_sdk.engine import Penalties, Table
from arena_sdk.player import Player
from tests.engine.random_rules import any_move


def random_turns(rules, seats, seed, fault_rate=0.0, choose=any_move):
    """Each turn of one game, with the true game at that moment."""
    rng, game = Random(seed), Game.new(rules, seats, seed)
    table = Table(game._state, Penalties())
    players = [Player(Bot, seat, seats, rules, 0) for seat in range(seats)]
    while table.seat is not None:
        turn = Turn(players[table.seat], table.view(), inf, inf)
        yield turn, game
        if rng.random() < fault_rate:
            table.fault(rng.choices(["timeout", "crash"], [4, 1])[0])
        else:
            table.answer(choose(turn.legal, rng).code)

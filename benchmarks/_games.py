"""Games between example bots in this process, with their event logs, for fitting and measuring luck."""

from collections.abc import Sequence
from functools import cache
from math import inf

from arena.record.keys import bot_seed, deck_key, seating
from arena_sdk import Rules, Turn
from arena_sdk.engine import Penalties, State, Table, new_game
from arena_sdk.player import Player
from arena_sdk.testing import load_bot

_example = cache(load_bot)  # finding a bot's file takes as long as a game


def play(lineup: Sequence[str], rules: Rules, seed: str, number: int) -> State:
    seats = len(lineup)
    players = [
        Player(_example(lineup[bot]), seat, seats, rules, bot_seed(seed, "", number, seat))
        for seat, bot in enumerate(seating(number, seats))
    ]
    for player in players:
        player.start()
    table = Table(new_game(rules, seats, deck_key(seed, "", number)), Penalties())
    while table.seat is not None:
        player = players[table.seat]
        table.answer(player.code_of(player.bot.play(Turn(player, table.view(), inf, inf))))
    return table.state

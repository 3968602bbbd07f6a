"""How often a seat that seems to lack a colour holds it: really, and in samples at several trusts."""

from collections import Counter
from math import inf
from random import Random

from arena_sdk import Game, Rules, Turn
from arena_sdk.engine import Penalties, Table
from arena_sdk.player import Player
from arena_sdk.testing import load_bot

GAMES = 1000
TRUSTS = (0, 0.5, 0.9, 1)
TABLES = (("tactician", 2), ("strategist", 2), ("strategist", 4), ("random", 2))


def count_holders(name: str, seats: int) -> tuple[int, Counter[str]]:
    """The lacks that other seats showed at all turns, and in how many the colour was held."""
    bot, rules, rng = load_bot(name), Rules(), Random(0)
    lacks, held = 0, Counter[str]()
    for number in range(GAMES):
        truth = Game.new(rules, seats, number)
        table = Table(truth._state, Penalties())
        players = [Player(bot, seat, seats, rules, seats * number + seat) for seat in range(seats)]
        while table.seat is not None:
            player = players[table.seat]
            turn = Turn(player, table.view(), inf, inf)
            shown = [(at, color) for at in range(seats) if at != turn.seat for color in turn.lacks[at]]
            if shown:
                lacks += len(shown)
                games = {"really": truth} | {f"trust {each}": turn.sample(rng, each) for each in TRUSTS}
                for label, game in games.items():
                    hands = game.hands
                    held[label] += sum(any(card.color == color for card in hands[at]) for at, color in shown)
            table.answer(player.code_of(player.bot.play(turn)))
    return lacks, held


def main() -> None:
    for name, seats in TABLES:
        lacks, held = count_holders(name, seats)
        shares = ", ".join(f"{label} {count / lacks:.0%}" for label, count in held.items())
        print(f"  {name}, {seats} seats, {lacks:,} lacks: {shares}", flush=True)

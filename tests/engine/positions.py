"""Lets a test read as a position, some moves and an outcome, all in the game's notation."""

from itertools import count

from arena_sdk import Game, Move, Rules
from arena_sdk.engine.penalties import Penalties
from arena_sdk.engine.table import Table

PILE = "Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8 Y9 Y0 Y1 Y2"
"""Twelve cards to draw, where their faces do not matter."""


def at(hands, top="R5", pile=PILE, discards="", preset="official", **options):
    """`hands` are separated by `|`, and seat 0 is to move."""
    return Game.at(Rules.preset(preset, **options), hands.split("|"), top, pile, discards)


def play(game, moves):
    for move in moves.split():
        game.play(Move.parse(move))
    return game


def text(things):
    return " ".join(map(str, things))


def legal(game):
    return text(game.legal_moves())


def hand(game, seat):
    return text(sorted(game.hands[seat]))


def happened(game, kind):
    return [event for event in game.history if event.kind == kind]


def extra(*effects, **fields):
    """The option that puts a card `WX` with these effects into the deck."""
    return {"extra_cards": [{"name": "Test", "symbol": "WX", "effects": list(effects), **fields}]}


def first_deal(wanted, seats=3, **options):
    """The first seeded deal for which `wanted(game)` holds."""
    rules = Rules(**options)
    return next(game for seed in count() if wanted(game := Game.new(rules, seats, seed)))


def turning(symbol, seats=3, **options):
    """A fresh deal whose first turned card has this symbol."""
    return first_deal(lambda game: happened(game, "flip")[0].card.symbol == symbol, seats, **options)


def play_round(game):
    """Plays the first legal move until this round is over."""
    rounds = len(happened(game, "round"))
    while not game.over and len(happened(game, "round")) == rounds:
        game.play(game.legal_moves()[0].with_uno())
    return game


def table_for(game, **penalties):
    """A table that goes on with `game` itself, so that both show the same position."""
    return Table(game._state, Penalties(**penalties))


def with_totals(game, *totals):
    """As if earlier rounds had given these scores."""
    game._state.scores = totals
    return game

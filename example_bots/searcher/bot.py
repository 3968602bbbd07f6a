"""Information-set Monte Carlo search: tries each move in many games that could be the real one.

Each sample deals the hidden cards anew, and every move is tried in the same samples, so luck cancels out.
In a playout a seat chooses from its own hand alone: no plan rests on a card that it could not see.
"""

from collections.abc import Sequence
from math import exp

from arena_sdk import Bot, Card, Decision, Game, Move, MoveKind, Turn


class Searcher(Bot):
    playouts = 200
    """For one decision, unless the clock stops it first. With time enough, a seeded game can be repeated."""
    depth = 8
    """The moves of a playout. After them, the hands are weighed."""

    def play(self, turn: Turn) -> Move:
        # The reserve and the whole bank are left for a pause that we cannot foresee.
        reserve = min(turn.time_left / 2, 0.05)
        totals = dict.fromkeys(candidates(turn), 0.0)
        for _ in range(self.playouts // len(totals) if len(totals) > 1 else 0):
            game = turn.sample(self.rng)
            values = {}
            for move in totals:
                if turn.time_left <= reserve:
                    return max(totals, key=totals.__getitem__)
                values[move] = self.playout(game.copy(), move, turn.seat)
            totals = {move: totals[move] + values[move] for move in totals}
        return max(totals, key=totals.__getitem__)

    def playout(self, game: Game, move: Move, seat: int) -> float:
        """Roughly the chance that `seat` goes out first, if the game goes on with `move`."""
        for _ in range(self.depth):
            mover = game.to_move
            if move.card and mover is not None and game.counts[mover] == 1:
                return float(mover == seat)
            game.play(move.with_uno())
            if game.over:
                return float(game.winner == seat)
            move = habit(game)
        strengths = [exp(strength(hand)) if hand else 0 for hand in game.hands]
        return strengths[seat] / sum(strengths)


def candidates(turn: Turn) -> Sequence[Move]:
    """The moves worth trying. The first is made if there is no time to try any."""
    held = {card.color for card in turn.hand}
    moves = [move for move in turn.legal if move.color in held or move.color is None or held == {None}]
    if any(move.color is None for move in turn.plays) and turn.decision is Decision.TURN:
        return [move for move in moves if move.kind is not MoveKind.DRAW]
    return moves


def habit(game: Game) -> Move:
    """How all play in a playout: a coloured card if one fits, else a wild card for the longest colour."""
    legal = game.legal_moves()
    if legal[0].color is None or game.to_move is None:
        return legal[-1] if legal[0].kind is MoveKind.CHALLENGE else legal[0]
    colors = [card.color for card in game.hands[game.to_move]]
    return max((move for move in legal if move.color), key=lambda move: colors.count(move.color))


def strength(hand: Sequence[Card]) -> float:
    """Each card is a burden, but a wild card makes up for more than itself."""
    wilds = sum(card.is_wild for card in hand)
    actions = sum(card.number is None for card in hand) - wilds
    return 0.55 * wilds + 0.15 * actions - 0.25 * len(hand)

"""Who sits where in each game."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from arena_sdk.learn.vector.players import BuiltIn, Player
from arena_sdk.learn.vector.pool import Pool

LEARNER, RANDOM = 0, 1


class Lineups:
    def __init__(self, games: int, pools: Sequence[Pool]) -> None:
        self.players: dict[int, Player] = {LEARNER: BuiltIn.LEARNER, RANDOM: BuiltIn.RANDOM}
        """By number. One that has left its pool stays here while it has a game to finish."""
        self.numbers = np.zeros((games, len(pools) + 1), np.int64)
        """The player's number, by game and seat."""
        self._pools = pools
        self._members: list[list[Player]] = []
        self._choices: list[NDArray[np.int64]] = []

    def draw(self, games: NDArray[np.int64], rng: np.random.Generator) -> None:
        """Draw an opponent from each pool, and shuffle the seats."""
        if (members := [pool._players() for pool in self._pools]) != self._members:
            self._renumber(members)
        drawn = np.full((len(games), len(self._pools) + 1), LEARNER)
        for place, choices in enumerate(self._choices):
            drawn[:, place] = choices[rng.integers(len(choices), size=len(games)) if len(choices) > 1 else 0]
        self.numbers[games] = rng.permuted(drawn, axis=1)

    def _renumber(self, members: list[list[Player]]) -> None:
        if not all(members):
            raise ValueError("a Pool has no opponents. Add one before the first game.")
        self._members = members
        self._choices = [np.array([self._number(player) for player in pool]) for pool in members]
        needed = {LEARNER, RANDOM, *self.numbers.flat, *np.concatenate(self._choices)}
        self.players = {number: player for number, player in self.players.items() if number in needed}

    def _number(self, player: Player) -> int:
        """A player has one number, so that it is asked once for all its seats."""
        known = (number for number, each in self.players.items() if each == player)
        number = next(known, max(self.players) + 1)
        self.players[number] = player
        return number

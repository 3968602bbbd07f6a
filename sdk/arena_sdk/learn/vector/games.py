"""Many games, in which the opponents play until each waits for the learner."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from arena_sdk.engine import Rules
from arena_sdk.fast.versus import VersusBatch
from arena_sdk.learn.vector.engine_games import EngineGames
from arena_sdk.learn.vector.lineups import LEARNER, RANDOM, Lineups
from arena_sdk.learn.vector.players import Policy
from arena_sdk.learn.vector.pool import Pool
from arena_sdk.testing.bots import load_bot

Flags = NDArray[np.bool_]


class Games:
    def __init__(self, size: int, pools: Sequence[Pool], rules: Rules, version: int) -> None:
        seats = len(pools) + 1
        self._batch = VersusBatch(size, rules, seats, version)
        self._engine = EngineGames(self._batch, rules, seats, version)
        self._on_engine = np.zeros(size, bool)
        self._lineups = Lineups(size, pools)
        self._random = load_bot("random")
        self._rows = np.arange(size)
        self._loss = -1 / len(pools)

    @property
    def observations(self) -> NDArray[np.uint8]:
        return self._batch.observations

    @property
    def masks(self) -> Flags:
        return self._batch.masks.view(bool)

    def restart(self, where: Flags, rng: np.random.Generator) -> None:
        self._deal(where, rng)
        self._play_opponents(where, where, rng, deal_again=False)

    def play(
        self,
        actions: NDArray[np.int64],
        over: Flags,
        lost: Flags,
        rng: np.random.Generator,
        *,
        deal_again: bool,
    ) -> tuple[NDArray[np.float64], Flags]:
        """Make the learner's actions, but deal anew where a game was `over`, and end the `lost` ones.

        Returns the learner's rewards, and which games have ended.
        """
        self._move(actions, ~(over | lost))
        self._deal(over, rng)
        self._batch.to_move[lost] = -1
        rewards, ended = self._play_opponents(np.ones_like(over), over, rng, deal_again=deal_again)
        rewards[lost] = self._loss
        return rewards, ended

    def _play_opponents(
        self, where: Flags, new: Flags, rng: np.random.Generator, *, deal_again: bool
    ) -> tuple[NDArray[np.float64], Flags]:
        """If a `new` game ends before the learner has a choice, it does not count, and is dealt again."""
        batch, numbers = self._batch, self._lineups.numbers
        rewards, ended = np.zeros(len(where)), np.zeros_like(where)
        while True:
            if (over := where & (batch.to_move < 0)).any():
                counted = over & ~(new | ended)
                winners = batch.winners[counted]
                won = numbers[counted, winners] == LEARNER
                rewards[counted] = np.where(winners < 0, 0, np.where(won, 1, self._loss))
                ended |= counted
                if not deal_again:
                    where = where & ~counted
                self._deal(over & where, rng)
                continue
            asked = np.where(where, numbers[self._rows, batch.to_move], LEARNER)
            if (asked == LEARNER).all():
                return rewards, ended
            self._ask(asked)

    def _ask(self, asked: NDArray[np.int64]) -> None:
        """Each opponent answers once, for all the games in which its number is `asked`."""
        actions, answered = np.zeros_like(asked), np.zeros(len(asked), bool)
        for number in np.unique(asked[asked != LEARNER]).tolist():
            player, games = self._lineups.players[number], np.flatnonzero(asked == number)
            if isinstance(player, Policy):
                actions[games] = player.actions(self.observations[games], self.masks[games])
                answered[games] = True
            else:
                self._engine.ask_bot(games.tolist())
        self._move(actions, answered)

    def _move(self, actions: NDArray[np.int64], where: Flags) -> None:
        self._batch.play(actions, where & ~self._on_engine)
        self._engine.play(actions, np.flatnonzero(where & self._on_engine).tolist())

    def _deal(self, where: Flags, rng: np.random.Generator) -> None:
        games, lineups = np.flatnonzero(where), self._lineups
        if not len(games):
            return
        lineups.draw(games, rng)
        bots = {number: player for number, player in lineups.players.items() if isinstance(player, type)}
        self._on_engine[games] = np.isin(lineups.numbers[games], list(bots)).any(axis=1) if bots else False
        self._batch.randoms[games] = lineups.numbers[games] == RANDOM
        self._batch.deal(where & ~self._on_engine, rng)
        bots[RANDOM] = self._random
        for game in games[self._on_engine[games]].tolist():
            seated = enumerate(lineups.numbers[game].tolist())
            self._engine.deal(game, {seat: bots[number] for seat, number in seated if number in bots}, rng)

"""The games in which a Python bot has a seat. It needs a `Turn`, which only the plain engine gives."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from arena_sdk.bot import Bot
from arena_sdk.engine import Rules
from arena_sdk.learn.episode import Episode
from arena_sdk.learn.opponent import Opponent, play_together

if TYPE_CHECKING:
    from arena_sdk.fast.versus import VersusBatch


class EngineGames:
    """Each takes the place of a game of `batch`, and writes its position in that game's rows."""

    def __init__(self, batch: "VersusBatch", rules: Rules, seats: int, version: int) -> None:
        self._batch = batch
        self._settings = rules, seats, version
        self._episodes: dict[int, Episode] = {}
        self._bots: dict[int, dict[int, Opponent]] = {}

    def deal(self, game: int, bots: Mapping[int, type[Bot]], rng: np.random.Generator) -> None:
        """`bots` are by seat. The caller moves for the other seats."""
        rules, seats, _ = self._settings
        self._episodes[game] = Episode(*self._settings, rng)
        self._bots[game] = {seat: Opponent(bot) for seat, bot in bots.items()}
        for seat, opponent in self._bots[game].items():
            opponent.sit(seat, seats, rules, int(rng.bit_generator.random_raw()))
        self._publish(game)

    def play(self, actions: NDArray[np.int64], games: list[int]) -> None:
        for game in games:
            self._episodes[game].act(int(actions[game]))
            self._publish(game)

    def ask_bot(self, games: list[int]) -> None:
        """The same bot must be to move in all of them."""
        tables = [self._episodes[game].table for game in games]
        opponents = [self._bots[game][table.state.seat] for game, table in zip(games, tables, strict=True)]
        play_together(opponents, tables)
        for game in games:
            self._publish(game)

    def _publish(self, game: int) -> None:
        batch, episode, bots = self._batch, self._episodes[game], self._bots[game]
        table = episode.table
        batch.to_move[game] = -1 if table.seat is None else table.seat
        if table.seat is None:
            batch.winners[game] = -1 if table.state.winner is None else table.state.winner
            for opponent in bots.values():
                opponent.end(table)
        elif table.seat not in bots:
            batch.observations[game], batch.masks[game] = episode.observe(table.seat)

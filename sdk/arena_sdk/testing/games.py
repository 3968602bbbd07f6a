"""Plays whole games among bots, through the same `Table` and `Player` as a real match."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from time import perf_counter

from arena_sdk.bot import Bot
from arena_sdk.engine import IllegalMove, Penalties, Rules, Table, new_game
from arena_sdk.player import Player, answers_in_batches, play_many
from arena_sdk.testing.bots import AnyBot, load_bot, name_of, scope_of
from arena_sdk.turn import MOVE_TIME, TIME_BANK, Turn

_TABLES = 64
_PENALTIES = Penalties()


@dataclass(frozen=True)
class Score:
    """How one bot did."""

    bot: str
    wins: int
    games: int

    @property
    def rate(self) -> float:
        return self.wins / self.games

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval of `rate` (Agresti and Coull's)."""
        pulled = (self.wins + 2) / (self.games + 4)
        return 1.96 * sqrt(pulled * (1 - pulled) / (self.games + 4))

    def __str__(self) -> str:
        return f"{self.bot} won {self.rate:.1%} ± {self.margin:.1%} of {self.games:,} games"


def play_games(
    bots: Sequence[AnyBot],
    games: int = 1000,
    *,
    rules: Rules | None = None,
    seed: int | str = 0,
    move_time: float = MOVE_TIME,
) -> tuple[Score, ...]:
    """Play `games` games with one seat for each of `bots`, seats rotating. Returns their scores, in order.

    Nothing is penalised: a bot's exception is raised here, and so is `IllegalMove`.

    >>> tactician, eager = play_games(["tactician", "random"], games=200)
    >>> tactician.rate - tactician.margin > 0.5
    True
    """
    if isinstance(bots, str):
        raise TypeError('bots must be a list, such as [MyBot, "random"]')
    if games < 1:
        raise ValueError(f"games must be at least 1, not {games}")
    rules = rules or Rules()
    rules.check_seats(len(bots))
    classes = [load_bot(bot) for bot in bots]
    wins = [0] * len(bots)
    for first in range(0, games, _TABLES):
        batch = [_Game(classes, rules, seed, number) for number in range(first, min(first + _TABLES, games))]
        _play_out(batch, classes, move_time)
        for game in batch:
            if (winner := game.finish()) is not None:
                wins[winner] += 1
    return tuple(Score(name_of(bot), won, games) for bot, won in zip(bots, wins, strict=True))


class _Game:
    def __init__(self, classes: Sequence[type[Bot]], rules: Rules, seed: int | str, number: int) -> None:
        seats = len(classes)
        lap, shift = divmod(number, seats)
        # Shuffled for each lap, or a bot would always have the same neighbours.
        order = random.Random(f"{seed} lap {lap}").sample(range(seats), seats)
        self.lineup = order[shift:] + order[:shift]
        self.table = Table(new_game(rules, seats, f"{seed} deck {number}".encode()), _PENALTIES)
        seeds = random.Random(f"{seed} bots {number}")
        self.players = [
            Player(classes[bot], seat, seats, rules, seeds.getrandbits(64))
            for seat, bot in enumerate(self.lineup)
        ]
        for player in self.players:
            player.start()

    def waits_for(self, bot: int) -> bool:
        return self.table.seat is not None and self.lineup[self.table.seat] == bot

    def turn(self, seconds: float) -> Turn:
        return Turn(
            self.players[self.table.state.seat], self.table.view(), TIME_BANK, perf_counter() + seconds
        )

    def answer(self, turn: Turn, move: object) -> None:
        if reason := self.table.answer(self.players[turn.seat].code_of(move)):
            raise IllegalMove(f"{type(turn.bot).__name__} at {turn}: {reason}")

    def finish(self) -> int | None:
        """Tell the bots the result. Returns the winner's position among them."""
        s = self.table.state
        assert s.places is not None
        for player in self.players:
            player.end(self.table.news(player.seat), s.places, s.scores)
        return None if s.winner is None else self.lineup[s.winner]


def _play_out(games: list[_Game], classes: Sequence[type[Bot]], move_time: float) -> None:
    bots = [(answers_in_batches(bot_class), scope_of(bot_class)) for bot_class in classes]
    while games := [game for game in games if game.table.seat is not None]:
        for bot, (together, scope) in enumerate(bots):
            if waiting := [game for game in games if game.waits_for(bot)]:
                with scope:
                    _answer(waiting, together, move_time)


def _answer(waiting: list[_Game], together: bool, move_time: float) -> None:
    if together:
        turns = [game.turn(move_time * len(waiting)) for game in waiting]
        for game, turn, move in zip(waiting, turns, play_many(turns), strict=True):
            game.answer(turn, move)
    else:
        for game in waiting:
            turn = game.turn(move_time)
            game.answer(turn, turn.bot.play(turn))

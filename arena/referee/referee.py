"""Plays a run of games among the same seats, with as many tables open as they can keep up with."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Protocol

from arena.config.settings import Settings
from arena.record.game import Fault
from arena.referee.failures import Failures
from arena.referee.game import Deal, RefereedGame

_MAX_WORDS = 2**22
"""No game is begun once the finished ones hold this much of the bots' text, so that memory stays bounded."""


class Participant(Protocol):
    """What the referee needs of a position in the line-up: a `Contestant`, an `EmptySeat` or a person."""

    @property
    def waiting(self) -> list[RefereedGame]:
        """The referee adds each game in which it must decide."""

    @property
    def failed_start(self) -> Fault | None: ...

    @property
    def tables(self) -> int: ...

    def decide(self, oldest: RefereedGame) -> list[RefereedGame]:
        """Settle some of the waiting decisions, and return their games. `oldest` is the first still open."""

    def on_game_over(self, game: RefereedGame, seat: int, last: bool) -> None: ...


class Referee:
    def __init__(self, lineup: Sequence[Participant], settings: Settings) -> None:
        self._lineup = lineup
        self._settings = settings
        self._open: dict[RefereedGame, None] = {}
        """In the order of their numbers."""
        self._uncounted: deque[RefereedGame] = deque()
        """The games from the oldest open one on."""
        self._counted: list[RefereedGame] = []
        self._failures = Failures()
        self._words = 0
        self._stopped = False
        self.given_up: dict[int, str] = {}
        """The bots that hung or died too often, each with the reason."""

    def play(self, deals: Iterator[Deal]) -> list[RefereedGame]:
        """The finished games in order, up to one after which a bot gives up or cannot be started."""
        while True:
            self._open_games(deals)
            if self._stopped or not self._open:
                return self._counted
            self._ask_one()

    def _open_games(self, deals: Iterator[Deal]) -> None:
        tables = min(each.tables for each in self._lineup)
        while len(self._open) < tables and self._words < _MAX_WORDS and not self._stopped:
            if (deal := next(deals, None)) is None:
                return
            game = self._new_game(deal)
            self._open[game] = None
            self._uncounted.append(game)
            self._advance([game])

    def _new_game(self, deal: Deal) -> RefereedGame:
        return RefereedGame(deal, self._settings)

    def _ask_one(self) -> None:
        """The one with the most turns waiting goes first.

        Asking one at a time doubles the size of the batches, and keeps a worker and its bots to one core.
        """
        oldest = next(iter(self._open))
        for each in sorted(self._lineup, key=lambda each: -len(each.waiting)):
            if each.waiting and (games := each.decide(oldest)):
                self._advance(games)
                return

    def _advance(self, games: list[RefereedGame]) -> None:
        lineup = self._lineup
        for game in games:
            position = game.advance()
            if position is not None:
                lineup[position].waiting.append(game)
                continue
            del self._open[game]
            self._words += sum(game.words)
            for seat, position in enumerate(game.deal.seating):
                lineup[position].on_game_over(game, seat, last=not self._open)
            self._count_in_order()

    def _count_in_order(self) -> None:
        while self._uncounted and self._uncounted[0] not in self._open and not self._stopped:
            game = self._uncounted.popleft()
            self._counted.append(game)
            self.given_up = self._failures.count(game.deal.seating, game.table.asked, game.losses)
            if self.given_up or any(each.failed_start for each in self._lineup):
                self._stopped = True

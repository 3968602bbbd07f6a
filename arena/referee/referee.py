"""Plays a run of games among the same seats, with as many tables open as they can keep up with."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from arena.config.settings import Settings
from arena.referee.game import Deal, RefereedGame

_MAX_WORDS = 2**22
"""No game is begun once the finished ones hold this much of the bots' text, so that memory stays bounded."""


class Participant(Protocol):
    """What the referee needs of a position in the line-up: a `Contestant`, or a person at a terminal."""

    waiting: list[RefereedGame]
    """The referee adds each game in which it must decide."""

    @property
    def given_up(self) -> str | None: ...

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
        self._finished: list[RefereedGame] = []
        self._words = 0

    def play(self, deals: Iterator[Deal]) -> list[RefereedGame]:
        """The finished games, in no order. If a bot gives up, only those in which it has a fault go on."""
        while True:
            if any(each.given_up for each in self._lineup):
                self._abandon_games()
            else:
                self._open_games(deals)
            if not self._open:
                return self._finished
            self._ask_one()

    def _open_games(self, deals: Iterator[Deal]) -> None:
        tables = min(each.tables for each in self._lineup)
        while len(self._open) < tables and self._words < _MAX_WORDS and (deal := next(deals, None)):
            game = RefereedGame(deal, self._settings)
            self._open[game] = None
            self._advance([game])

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
            self._finished.append(game)
            self._words += sum(game.words)
            for seat, position in enumerate(game.deal.seating):
                lineup[position].on_game_over(game, seat, last=not self._open)

    def _abandon_games(self) -> None:
        for each in self._lineup:
            for game in [game for game in each.waiting if not self._has_fault_to_show(game)]:
                each.waiting.remove(game)
                del self._open[game]

    def _has_fault_to_show(self, game: RefereedGame) -> bool:
        return any(self._lineup[game.deal.seating[fault.seat]].given_up for fault in game.faults)

"""Writes the messages to one session during one block, and knows which tables it has been told of."""

from collections import deque
from collections.abc import Sequence

from arena.config.settings import Settings
from arena.referee.game import RefereedGame
from arena.referee.session import Session
from arena_sdk.wire import arena_pb2 as pb
from arena_sdk.wire.codec import Terms, write_terms, write_turn


class Outbox:
    """Openings wait here, and travel with the next turns.

    A result travels with the first turn of a later game, one with each. So a turn pays for the same `on_end`
    as it would with a single table open.
    """

    def __init__(self, session: Session, settings: Settings) -> None:
        self.session = session
        limits = settings.limits
        cpus = limits.cpus if session.sandbox.usage() else 0.0
        terms = Terms(settings.seats, settings.rules, limits.move_time, limits.time_bank, cpus)
        self._terms = write_terms(terms)
        self._one_table = limits.tables == 1
        self._tables: dict[RefereedGame, int] = {}
        self._results: deque[tuple[int, RefereedGame, int]] = deque()
        self._message = pb.RefereeMessage()

    @property
    def results(self) -> int:
        """How many are still to be sent."""
        return len(self._results)

    def has_missed(self, game: RefereedGame) -> bool:
        """Whether the earlier turns of the seat to move went to a session that is gone."""
        return game not in self._tables and game.table.asked[game.seat] > 1

    def add_replays(self, game: RefereedGame, with_moves: bool) -> int:
        """Open the table, repeat its earlier turns, and return how many they are."""
        table = self._open(game, game.seat)
        for view, stood in game.earlier_views():
            shown = view if stood and with_moves else view._replace(legal=b"")
            write_turn(self._message.replays.add(), table, shown)
        return len(self._message.replays)

    def add_result(self, game: RefereedGame, seat: int) -> None:
        if game not in self._tables:
            if game.table.asked[seat]:  # The instance that played it is gone.
                return
            self._open(game, seat)
        self._results.append((self._tables.pop(game), game, seat))

    def send_turns(self, games: Sequence[RefereedGame], timeout: float) -> None:
        add, tables = self._message.turns.add, self._tables
        before = len(tables)
        for number, game in enumerate(games, self.session.next_turn):
            turn = add()
            turn.id = number
            write_turn(turn, tables.get(game) or self._open(game, game.seat), game.view)
            if used := game.bank_used[game.seat]:
                turn.bank_used_us = used
        self._add_results(self.results if self._one_table else len(tables) - before)
        self._send(timeout)

    def send_sync(self, timeout: float) -> None:
        self._message.sync = True
        self._add_results(self.results)
        self._send(timeout)

    @property
    def is_tidy(self) -> bool:
        """Whether the bot holds no table, so that it can serve another match."""
        return not self._tables

    def _open(self, game: RefereedGame, seat: int) -> int:
        self.session.last_table += 1
        table = self._tables[game] = self.session.last_table
        self._message.openings.add(table=table, seat=seat, seed=game.deal.seeds[seat], terms=self._terms)
        return table

    def _add_results(self, most: int) -> None:
        for _ in range(min(most, self.results)):
            table, game, seat = self._results.popleft()
            state = game.table.state
            self._message.results.add(
                table=table, events=game.table.news(seat), places=state.places, scores=state.scores
            )

    def _send(self, timeout: float) -> None:
        message, self._message = self._message, pb.RefereeMessage()
        self.session.send(message, timeout)

"""Writes the messages to one session during one block, and knows which tables it has been told of."""

from collections.abc import Sequence

from arena.referee.game import RefereedGame
from arena.referee.session import Session
from arena_sdk.wire import arena_pb2 as pb
from arena_sdk.wire.codec import write_turn


class Outbox:
    """Openings and results wait here, and travel with the next turns."""

    def __init__(self, session: Session, terms: pb.Terms) -> None:
        self.session = session
        self._terms = terms
        self._tables: dict[RefereedGame, int] = {}
        self._message = pb.RefereeMessage()

    @property
    def results(self) -> int:
        return len(self._message.results)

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
        state = game.table.state
        self._message.results.add(
            table=self._tables.pop(game),
            events=game.table.news(seat),
            places=state.places,
            scores=state.scores,
        )

    def send_turns(self, games: Sequence[RefereedGame], timeout: float) -> None:
        add, tables = self._message.turns.add, self._tables
        for number, game in enumerate(games, self.session.next_turn):
            turn = add()
            turn.id = number
            write_turn(turn, tables.get(game) or self._open(game, game.seat), game.view)
            if used := game.bank_used[game.seat]:
                turn.bank_used_us = used
        self._send(timeout)

    def send_sync(self, timeout: float) -> None:
        self._message.sync = True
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

    def _send(self, timeout: float) -> None:
        message, self._message = self._message, pb.RefereeMessage()
        self.session.send(message, timeout)

"""One game as the reference sees it: from the bot's seat, with a clock of its own, and with no say."""

from collections.abc import Iterator

from arena.config.settings import Settings
from arena.referee.game import RefereedGame
from arena_sdk.engine import CALL, MOVES, Move, Table, View, unpack_legal


class Consultation(RefereedGame):
    """A `Contestant` plays it like any game. But an answer is only noted, and a fault costs nothing."""

    def __init__(self, game: RefereedGame, seat: int, settings: Settings) -> None:
        # A table of its own over the same state, so that it counts the turns and the events told separately.
        super().__init__(game.deal, settings, Table(game.table.state, settings.penalties))
        self.seat = seat
        self.advice: Move | None = None
        """The answer to the latest question, unless that failed."""
        self._shown: list[tuple[View, bool]] = []

    def open(self, only: tuple[Move, ...] = ()) -> None:
        """Put the game's open decision as the next question. `only` narrows the legal moves."""
        self.view, self.advice = self.table.view(), None
        if only:
            self.view = self.view._replace(legal=b"".join(move.code.to_bytes(2) for move in only))

    def earlier_views(self) -> Iterator[tuple[View, bool]]:
        return iter(self._shown)

    def _answer(self, move: int) -> str | None:
        legal = move & ~CALL in unpack_legal(self.view.legal).codes
        self._shown.append((self.view, legal))
        if not legal:
            return "Its answer was not a legal move."
        self.advice = MOVES.get(move) or MOVES[move & ~CALL]
        return None

    def _fault(self, kind: str) -> None:
        self._shown.append((self.view, False))

    def _charge_bank(self, spent: int) -> None:
        """Late advice is as good as any."""
        super()._charge_bank(spent)

"""The reviewed bot's place in the line-up: two sandboxes that are asked for one seat."""

from typing import cast

from arena.record.game import Fault
from arena.referee.contestant import Contestant
from arena.referee.failures import MAX_FAILURES
from arena.referee.game import RefereedGame
from arena.referee.review.consultation import Consultation
from arena.referee.review.game import ReviewedGame


class AdvisedSeat:
    """The bot answers first and the reference after it, so neither's clock runs while the other thinks."""

    def __init__(self, bot: Contestant, reference: Contestant) -> None:
        self._bot = bot
        self._reference = reference
        self._losses: list[str] = []

    @property
    def waiting(self) -> list[RefereedGame]:
        return self._bot.waiting

    @property
    def failed_start(self) -> Fault | None:
        return self._bot.failed_start or self._reference.failed_start

    @property
    def tables(self) -> int:
        return min(self._bot.tables, self._reference.tables)

    def decide(self, oldest: RefereedGame) -> list[RefereedGame]:
        games = self._bot.decide(oldest)
        held = [game for game in cast("list[ReviewedGame]", games) if game.proposal]
        asked = [game for game in held if game.open_question()]
        self._ask([game.consultation for game in asked])
        self._ask([game.consultation for game in asked if game.open_second_question()])
        for game in held:
            game.resolve()
        return games

    def on_game_over(self, game: RefereedGame, seat: int, last: bool) -> None:
        self._bot.on_game_over(game, seat, last)
        self._reference.on_game_over(cast("ReviewedGame", game).consultation, seat, last)

    def _ask(self, questions: list[Consultation]) -> None:
        reference = self._reference
        reference.waiting = list(questions)
        while reference.waiting and not reference.failed_start:
            oldest = reference.waiting[0]
            for question in (oldest, *reference.decide(oldest)):
                self._losses += question.losses.pop(question.position, ())
            if len(self._losses) >= MAX_FAILURES:
                cause = f"It hung or died {MAX_FAILURES} times. The last time, it {self._losses[-1]}."
                reference.refuse(cause, "")

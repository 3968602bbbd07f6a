"""Sets the referee up for a block of a review."""

from collections.abc import Mapping
from functools import cache

from arena.bots.examples import example_bots
from arena.bots.folders import read_folder
from arena.bots.package import digest_of
from arena.execution.block import Block
from arena.referee.contestant import Contestant
from arena.referee.game import Deal
from arena.referee.referee import Referee
from arena.referee.review.game import ReviewedGame
from arena.referee.review.notes import Notes
from arena.referee.review.seat import AdvisedSeat

_STATELESS = ("champion", "learner", "strategist", "tactician")
"""The example bots whose move follows from the turn alone: they keep nothing, and use no random numbers."""


class ReviewReferee(Referee):
    def __init__(self, bots: Mapping[int, Contestant], block: Block) -> None:
        bot, *opponents, reference = bots.values()
        super().__init__([AdvisedSeat(bot, reference), *opponents], block.settings)
        self._stateless = {at for at, each in enumerate(block.lineup) if each.digest in _stateless_digests()}
        self._reruns = {rerun.number: rerun for rerun in block.reruns}
        self._games: list[ReviewedGame] = []

    def notes(self) -> list[Notes]:
        """For each game that `play` returned."""
        return [game.review_notes() for game in self._games[: len(self._counted)]]

    def _new_game(self, deal: Deal) -> ReviewedGame:
        self._games.append(ReviewedGame(deal, self._settings, self._stateless, self._reruns.get(deal.number)))
        return self._games[-1]


@cache
def _stateless_digests() -> frozenset[str]:
    return frozenset(digest_of(read_folder(example_bots()[name])) for name in _STATELESS)

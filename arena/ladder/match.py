"""Plays one match outside any ladder, and keeps only its totals."""

from collections.abc import Iterator

from arena.errors import InputError
from arena.ladder.dispatch import Dispatcher
from arena.ladder.exhibition import Exhibition
from arena.ladder.job import InOrder, Job
from arena.ladder.pool import Notify
from arena.ladder.troubles import Troubles, excerpt, last_words
from arena.record.game import Record
from arena.record.identity import game_id, match_tag
from arena.record.replay import Origin, Replay, replay_json
from arena.stats.tally import Tally
from arena.worker.block import BlockResult
from arena_sdk.loading import says_no_bot


class SingleMatch:
    def __init__(self, table: Exhibition, games: int, dispatcher: Dispatcher, notify: Notify) -> None:
        self._table = table
        self._dispatcher = dispatcher
        self._notify = notify
        self._tag = match_tag(table.template.match_key)
        self.tally = Tally.empty(len(table.lineup))
        self.wall_clock = False
        dispatcher.add(Job(table.template, table.names, [range(games)]))

    def play(self) -> Iterator[list[Record]]:
        """The games in scheduled order. A list comes a few times a second, even if it is empty."""
        order, troubles = InOrder(), Troubles()
        while self._dispatcher.busy:
            ready = []
            for _, result in self._dispatcher.step():
                self._refuse_no_bot(result)
                self.tally += Tally.of(result.records, len(self._table.lineup))
                self.wall_clock |= result.wall_clock
                ready += order.add(result.records)
                for _, trouble in troubles.news(self._table.lineup, result, self._id):
                    self._notify(trouble)
                for printed in troubles.prints(self._table.lineup, result):
                    self._notify(printed)
            yield ready

    def replay(self, record: Record, private: bool) -> Replay:
        settings = self._table.template.settings
        origin = Origin(self._tag, "", self._table.lineup, settings.rules, settings.penalties)
        return replay_json(record, origin, private=private)

    def _refuse_no_bot(self, result: BlockResult) -> None:
        """A file with no bot in it is bad input, also where parsing could not tell and importing did."""
        for position in result.given_up:
            words = last_words(result.output[position])
            if says_no_bot(words):
                raise InputError(f"{self._table.names[position]} cannot play:{excerpt(words)}")

    def _id(self, number: int) -> str:
        return game_id(self._tag, number)

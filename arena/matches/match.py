"""Plays one match outside any ladder, and keeps only its totals."""

from collections.abc import Iterator

from arena.errors import InputError
from arena.execution.block import BlockResult
from arena.execution.dispatcher import Dispatcher
from arena.execution.fault_notices import FaultNotices, excerpt, last_output
from arena.execution.job import Job
from arena.matches.spec import MatchSpec
from arena.record.game import Record
from arena.record.identity import game_id, match_tag
from arena.record.replay import Origin, Replay, replay_json
from arena.stats.tally import Tally
from arena.text import Notify
from arena_sdk.loading import says_no_bot


class SingleMatch:
    def __init__(self, spec: MatchSpec, games: int, dispatcher: Dispatcher, notify: Notify) -> None:
        self._spec = spec
        self._dispatcher = dispatcher
        self._notify = notify
        self._tag = match_tag(spec.template.match_key)
        self.tally = Tally.empty(len(spec.lineup))
        self.wall_clock = False
        dispatcher.add(Job(spec.template, spec.names, [range(games)]))

    def play(self) -> Iterator[list[Record]]:
        """The games in scheduled order. A list comes a few times a second, even if it is empty."""
        fault_notices = FaultNotices()
        while self._dispatcher.busy:
            ready = []
            for _, result in self._dispatcher.step():
                self._refuse_no_bot(result)
                self.tally += Tally.of(result.records, len(self._spec.lineup))
                self.wall_clock |= result.wall_clock
                ready += result.records
                for _, notice in fault_notices.news(self._spec.lineup, result, self._id):
                    self._notify(notice)
                for printed in fault_notices.prints(self._spec.lineup, result):
                    self._notify(printed)
            yield ready

    def replay(self, record: Record, private: bool) -> Replay:
        settings = self._spec.template.settings
        origin = Origin(self._tag, "", self._spec.lineup, settings.rules, settings.penalties)
        return replay_json(record, origin, private=private)

    def _refuse_no_bot(self, result: BlockResult) -> None:
        """A file with no bot in it is bad input, even if only importing it showed that."""
        for position in result.given_up:
            words = last_output(result.output[position])
            if says_no_bot(words):
                raise InputError(f"{self._spec.names[position]} cannot play:{excerpt(words)}")

    def _id(self, number: int) -> str:
        return game_id(self._tag, number)

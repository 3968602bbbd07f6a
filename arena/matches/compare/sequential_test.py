"""Plays a comparison's games, and counts them in scheduled order until its question is answered.

Short games finish first, and they are a biased sample. In scheduled order, and with looks at fixed
counts, a seed also gives the same answer after the same games on any number of workers.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from arena.execution.block import BlockResult
from arena.execution.dispatcher import Dispatcher
from arena.execution.fault_notices import FaultNotices
from arena.execution.job import Job
from arena.matches.compare.question import FAILING_FAULTS, NEW, Question, failing_faults
from arena.matches.spec import MatchSpec
from arena.record.game import Record
from arena.record.identity import game_id, match_tag
from arena.stats.sequential import games_between_looks
from arena.stats.tally import Tally
from arena.text import Notify


class SequentialTest:
    """`earlier` holds the games of earlier runs, which are the match's first."""

    def __init__(
        self, spec: MatchSpec, question: Question, notify: Notify, earlier: Tally | None = None
    ) -> None:
        self.spec = spec
        self.question = question
        self.tally = earlier or Tally.empty(len(spec.lineup))
        self.wall_clock = False
        self.broken: Mapping[int, str] = {}
        """The positions of the bots that could not start or go on, each with the reason."""
        self.faulted = question.check and failing_faults(self.tally) > 0
        """Whether a check has seen NEW crash or move illegally, if only in a game that is not counted yet."""
        self._notify = notify
        self._fault_notices = FaultNotices()

    def play(self, dispatcher: Dispatcher) -> Iterator[None]:
        """Yields a few times a second. It leaves blocks in play when it ends, so close the pool."""
        if self.question.answered(self.tally):
            return
        job = Job(self.spec.template, self.spec.names, [range(self.tally.games, self.question.most_games)])
        dispatcher.add(job)
        while dispatcher.busy:
            for _, result in dispatcher.step():
                self.wall_clock |= result.wall_clock
                if any(map(self._fails_check, result.records)):
                    self.faulted = True
                for games in self._between_looks(result.records):
                    self._report_faults(replace(result, records=games, given_up={}))
                    if self._count(games):
                        return
                if result.given_up:
                    self.broken = result.given_up
                    self._report_faults(replace(result, records=[]))
                    return
            yield

    def _between_looks(self, records: list[Record]) -> Iterator[list[Record]]:
        """Cut after each game that calls for a look."""
        games: list[Record] = []
        for record in records:
            if games and self._calls_for_look(games[-1]):
                yield games
                games = []
            games.append(record)
        if games:
            yield games

    def _fails_check(self, record: Record) -> bool:
        faults = record.faults if self.question.check else ()
        return any(fault.kind in FAILING_FAULTS and record.seating[fault.seat] == NEW for fault in faults)

    def _calls_for_look(self, record: Record) -> bool:
        if self.faulted:  # count on up to the fault, so that the result and a saved state hold it
            return self._fails_check(record)
        return (record.number + 1) % games_between_looks(self.tally.seats) == 0

    def _count(self, games: list[Record]) -> bool:
        """Returns whether these games answered the question."""
        self.tally += Tally.of(games, self.tally.seats)
        return self._calls_for_look(games[-1]) and self.question.answered(self.tally)

    def _report_faults(self, result: BlockResult) -> None:
        """Faults are reported as their games are counted: those after the last look are in no result."""
        name_game = partial(game_id, match_tag(self.spec.template.match_key))
        for _, notice in self._fault_notices.news(self.spec.lineup, result, name_game):
            self._notify(notice)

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
from arena.matches.compare.design import NEW, Design, Table
from arena.matches.compare.question import FAILING_FAULTS, Question
from arena.matches.compare.totals import Round, Totals
from arena.matches.repeats import Repeats
from arena.record.game import Record
from arena.record.identity import game_id
from arena.text import Notify


class SequentialTest:
    """`earlier` holds the games of earlier runs, which are the first ones."""

    def __init__(
        self, design: Design, question: Question, notify: Notify, earlier: Totals | None = None
    ) -> None:
        self.design = design
        self.question = question
        self.totals = earlier or Totals.empty(design)
        self.evidence = self.totals.evidence(design)
        self.wall_clock = False
        self.broken: Mapping[int, str] = {}
        """The positions of the bots that could not start or go on, each with the reason."""
        self.faulted = question.check and self.totals.failing_faults(design) > 0
        """Whether a check has seen NEW crash or move illegally, if only in a game that is not counted yet."""
        self._tables = design.tables
        self._between_looks = design.rounds_between_looks
        self._notify = notify
        self._fault_notices = FaultNotices()

    @property
    def answered(self) -> bool:
        failed = self.faulted and self.totals.failing_faults(self.design) > 0
        return failed or self.question.answered(self.evidence)

    @property
    def rounds_left(self) -> range:
        """Only whole rounds are played."""
        tables = len(self._tables)
        return range(self.totals.games // tables, self.question.most_games // tables)

    def play(self, dispatcher: Dispatcher) -> Iterator[None]:
        """Yields a few times a second. It leaves blocks in play when it ends, so close the pool."""
        if self.answered:
            return
        tables = {Job(table.spec.template, table.spec.names): table for table in self._tables}
        repeats = Repeats(list(tables), self.rounds_left, dispatcher)
        while dispatcher.busy:
            played = [(tables[job], result) for job, result in repeats.step() if job in tables]
            for table, result in played:
                self.wall_clock |= result.wall_clock
                self.faulted |= any(self._fails_check(table, record) for record in result.records)
            gave_up = next(((table, result) for table, result in played if result.given_up), None)
            for rounds in self._cut_at_looks(repeats.deals()):
                if self._count(rounds):
                    return
            if gave_up:
                table, result = gave_up
                self.broken = {table.bots[position]: why for position, why in result.given_up.items()}
                self._report_faults(table, replace(result, records=[]))
                return
            yield

    def _cut_at_looks(self, rounds: Iterator[Round]) -> Iterator[list[Round]]:
        part: list[Round] = []
        for games in rounds:
            part.append(games)
            if self._calls_for_look(games):
                yield part
                part = []
        if part:
            yield part

    def _fails_check(self, table: Table, record: Record) -> bool:
        faults = record.faults if self.question.check else ()
        return any(
            fault.kind in FAILING_FAULTS and table.bots[record.seating[fault.seat]] == NEW for fault in faults
        )

    def _calls_for_look(self, games: Round) -> bool:
        if self.faulted:  # count on up to the fault, so that the result and a saved state hold it
            return any(map(self._fails_check, self._tables, games))
        return (games[0].number + 1) % self._between_looks == 0

    def _count(self, rounds: list[Round]) -> bool:
        """Returns whether these games answered the question."""
        for table, games in zip(self._tables, zip(*rounds, strict=True), strict=True):
            self._report_faults(table, BlockResult(list(games), 0.0, ()))
        at_look = self._calls_for_look(rounds[-1])
        self.totals = self.totals.plus(self.design, rounds, at_look=at_look)
        self.evidence = self.totals.evidence(self.design)
        return at_look and self.answered

    def _report_faults(self, table: Table, result: BlockResult) -> None:
        """Faults are reported as their games are counted: those after the last look are in no result."""
        for _, notice in self._fault_notices.news(table.spec.lineup, result, partial(game_id, table.tag)):
            self._notify(notice)

"""Plays several settings of one bot against a field, all on the same fresh deals."""

import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field, replace

from arena.config.parameters import Parameters, set_flags
from arena.errors import InputError
from arena.execution.block import BlockResult
from arena.execution.dispatcher import Dispatcher
from arena.execution.fault_notices import FaultNotices, excerpt, last_output
from arena.execution.job import Job
from arena.matches.repeats import repeated
from arena.matches.spec import MatchSpec
from arena.record.game import LUCK_SCALE, Record
from arena.stats.tally import FIRST_SCALE
from arena.text import Notify

_PARTS = math.lcm(LUCK_SCALE, FIRST_SCALE)
"""Scores are whole parts of a win, so that equal games give equal sums in any order."""
_FAULTS_TO_FAIL = 5


@dataclass
class Trial:
    """One setting's games. A game in which the bot has a fault counts as lost, whatever came of it."""

    setting: Parameters
    games: int = 0
    faults: int = 0
    """The games with one."""
    failure: str = ""
    """Why it was given up: it did not start, it kept hanging or dying, or most of its games had a fault."""
    defaults: Parameters = field(default_factory=dict)
    """The bot's own values for the setting's names, as far as it tells."""
    _sum: int = 0
    _squares: int = 0

    @property
    def win_rate(self) -> float:
        """Less luck, so with few games it can lie outside 0 to 1."""
        return self._sum / _PARTS / self.games if self.games and not self.failure else 0.0

    @property
    def standard_error(self) -> float:
        if self.failure or self.games < 2:
            return 0.0
        return math.sqrt((self._squares - self._sum**2 / self.games) / self.games / (self.games - 1)) / _PARTS

    def add(self, record: Record) -> None:
        seat, best = record.seating.index(0), min(record.places)
        self.games += 1
        if any(fault.seat == seat for fault in record.faults):
            self.faults += 1
            return
        won = _PARTS // record.places.count(best) * (record.places[seat] == best)
        score = won - record.luck[seat] * (_PARTS // LUCK_SCALE)
        self._sum += score
        self._squares += score**2


class Evaluation:
    """`spec` has the bot, with the parameters that all settings share, and then its opponents.

    Each call has deals of its own, and so has each opponent. The n-th setting of every call is played in the
    same sandboxes, so they stay warm, and none sees a deal twice.
    """

    def __init__(self, spec: MatchSpec, dispatcher: Dispatcher, notify: Notify) -> None:
        self.spec = spec
        self.dispatcher = dispatcher
        self._notify = notify
        self._fault_notices = FaultNotices()

    def games_for(self, wanted: int) -> int:
        """At least so many, with the bot equally often in each seat against each opponent."""
        rotation = self.spec.template.settings.seats * (len(self.spec.lineup) - 1)
        return math.ceil(wanted / rotation) * rotation

    def play(self, trials: Sequence[Trial], games: int, deals: str) -> Generator[None, None, None]:
        """Fills the trials in, and yields a few times a second. `deals` must differ from call to call."""
        opponents = range(1, len(self.spec.lineup))
        numbers = range(self.games_for(games) // len(opponents))
        tables: dict[Job, tuple[Trial, MatchSpec]] = {}
        for repeat, trial in enumerate(trials, 1):
            for opponent in opponents:
                table = self._table(opponent, trial.setting, deals)
                job = Job(repeated(table.template, repeat), table.names, [numbers])
                tables[job] = trial, table
                self.dispatcher.add(job)
        try:
            while self.dispatcher.busy:
                for job, result in self.dispatcher.step():
                    if job in tables:
                        self._count(*tables[job], result)
                for job in [job for job, (trial, _) in tables.items() if trial.failure]:
                    self.dispatcher.drop(job)
                    del tables[job]
                yield
        finally:
            self.dispatcher.start_over()

    def _table(self, opponent: int, setting: Parameters, deals: str) -> MatchSpec:
        table = self.spec.table([0, *[opponent] * (self.spec.template.settings.seats - 1)])
        parameters = {0: {**table.template.parameters.get(0, {}), **setting}}
        block = replace(table.template, match_key=f"tune {deals} {opponent}", parameters=parameters)
        return replace(table, template=block)

    def _count(self, trial: Trial, table: MatchSpec, result: BlockResult) -> None:
        for position, why in result.given_up.items():
            if position:
                words = excerpt(last_output(result.output[position]))
                raise InputError(f"{table.names[position]} cannot play. {why}{words}")
        if trial.failure:
            return
        self._report_faults(trial, table, result)
        trial.defaults = trial.defaults or result.defaults.get(0, {})
        for record in result.records:
            trial.add(record)
            if trial.faults >= _FAULTS_TO_FAIL and 2 * trial.faults > trial.games:
                trial.failure = "Most of its games had a fault."
                return
        if 0 in result.given_up:
            trial.failure = result.given_up[0] + excerpt(last_output(result.output[0]))

    def _report_faults(self, trial: Trial, table: MatchSpec, result: BlockResult) -> None:
        """Where no setting is to blame, the caller reports a bot that cannot play."""
        shown = result if trial.setting else replace(result, given_up={})
        for bot, notice in self._fault_notices.news(table.lineup, shown):
            own = bot == table.lineup[0] and trial.setting
            self._notify(f"With {set_flags(trial.setting)}, {notice}" if own else notice)

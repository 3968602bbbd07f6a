"""The result of `arena compare`, as a plain value."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from arena.ladder.compare.question import NEW, Question
from arena.ladder.compare.trial import Trial
from arena.report.figures import Json, estimate_json
from arena.report.ranking import match_standings
from arena.report.standings import Standings
from arena.stats.estimate import Estimate
from arena.stats.sequential import Verdict

Ending = Literal["answered", "fault", "broken_bot", "max_games", "time"]

POINTS = 100
"""Percentage points in a whole share of the games."""


@dataclass(frozen=True)
class Comparison:
    new: str
    old: str
    question: Question
    verdict: Verdict
    edge: Estimate | None
    """NEW's distance from an even share of wins, in points. None without games."""
    passed: bool | None
    """None unless it was a check."""
    ending: Ending
    seed: str
    standings: Standings

    @classmethod
    def of(cls, trial: Trial) -> Self:
        table, question, tally = trial.table, trial.question, trial.tally
        evidence, ending = question.evidence(tally), _ending(trial)
        old = table.names[question.old[0]]
        standings = match_standings(table.lineup, tally, table.template.settings, wall_clock=trial.wall_clock)
        return cls(
            new=table.names[NEW],
            old=old if len(question.old) == 1 else old.rpartition("-")[0],  # without its seat's suffix
            question=question,
            verdict="undecided" if trial.broken else evidence.verdict(question.margin),
            edge=in_points(evidence.edge),
            passed=ending == "answered" and question.passed(tally) if question.check else None,
            ending=ending,
            seed=table.template.seed,
            standings=replace(standings, sandbox=standings.sandbox or table.template.sandbox),
        )

    @property
    def margin(self) -> float:
        """In points."""
        return round(self.question.margin * POINTS, 9)

    def to_json(self) -> Json:
        return {
            "verdict": self.verdict,
            "new": self.new,
            "old": self.old,
            **estimate_json("edge", self.edge, 3),
            "margin": self.margin,
            "passed": self.passed,
            "ending": self.ending,
            "seed": self.seed,
            **self.standings.to_json(),
        }


def in_points(share: Estimate | None) -> Estimate | None:
    return share and Estimate(share.value * POINTS, share.low * POINTS, share.high * POINTS)


def _ending(trial: Trial) -> Ending:
    if trial.broken:
        return "broken_bot"
    if trial.unsound:
        return "fault"
    if trial.question.answered(trial.tally):
        return "answered"
    return "max_games" if trial.tally.games >= trial.question.most_games else "time"

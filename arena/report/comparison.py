"""The result of `arena compare`, as a plain value."""

from dataclasses import dataclass
from typing import Literal, Self

from arena.matches.compare.question import NEW, Question
from arena.matches.compare.sequential_test import SequentialTest
from arena.report.figures import Json, estimate_json
from arena.report.standings.ranking import match_standings
from arena.report.standings.standings import Standings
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
    breakdown: str
    """Which bot could not play, and why. It is empty if all could."""

    @classmethod
    def of(cls, test: SequentialTest) -> Self:
        spec, question, tally = test.spec, test.question, test.tally
        evidence, ending = question.evidence(tally), _ending(test)
        old = spec.names[question.old[0]]
        return cls(
            new=spec.names[NEW],
            old=old if len(question.old) == 1 else old.rpartition("-")[0],  # without its seat's suffix
            question=question,
            verdict="undecided" if test.broken else evidence.verdict(question.margin),
            edge=in_points(evidence.edge),
            passed=ending == "answered" and question.passed(tally) if question.check else None,
            ending=ending,
            seed=spec.template.seed,
            standings=match_standings(spec, tally, wall_clock=test.wall_clock),
            breakdown=" ".join(
                f"{spec.names[at]} cannot play. {why}" for at, why in sorted(test.broken.items())[:1]
            ),
        )

    @property
    def margin(self) -> float:
        """In points."""
        return round(self.question.margin * POINTS, 9)

    def to_dict(self) -> Json:
        return {
            "verdict": self.verdict,
            "new": self.new,
            "old": self.old,
            **estimate_json("edge", self.edge, 3),
            "margin": self.margin,
            "passed": self.passed,
            "ending": self.ending,
            "seed": self.seed,
            **self.standings.to_dict(),
        }


def in_points(share: Estimate | None) -> Estimate | None:
    return share and Estimate(share.value * POINTS, share.low * POINTS, share.high * POINTS)


def _ending(test: SequentialTest) -> Ending:
    if test.broken:
        return "broken_bot"
    if test.faulted:
        return "fault"
    if test.question.answered(test.tally):
        return "answered"
    return "max_games" if test.tally.games >= test.question.most_games else "time"

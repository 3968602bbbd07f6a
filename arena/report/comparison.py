"""The result of `arena compare`, as a plain value."""

from dataclasses import asdict, dataclass, replace
from typing import Literal, Self

from arena.matches.compare.design import NEW, OLD, Design
from arena.matches.compare.differences import Difference
from arena.matches.compare.question import Question
from arena.matches.compare.sequential_test import SequentialTest
from arena.matches.compare.totals import Totals
from arena.report.figures import Json, estimate_json
from arena.report.standings.ranking import rank
from arena.report.standings.standings import Standings
from arena.stats.estimate import Estimate
from arena.stats.verdicts import Verdict

Ending = Literal["answered", "fault", "broken_bot", "max_games", "time"]

POINTS = 100
"""Percentage points in a whole share of the games."""


@dataclass(frozen=True)
class FieldRow:
    """NEW's and OLD's games against one opponent."""

    opponent: str
    deals: int
    differing_deals: int
    new_wins: int
    old_wins: int
    edge: Estimate | None

    def to_dict(self) -> Json:
        return vars(self) | estimate_json("edge", self.edge, 3)


@dataclass(frozen=True)
class Comparison:
    new: str
    old: str
    design: Design
    question: Question
    verdict: Verdict
    edge: Estimate | None
    """In points. None without games."""
    passed: bool | None
    """None unless it was a check."""
    decided: bool
    """Whether the verdict or the check's outcome is known, though the precision may not be reached."""
    ending: Ending
    standings: Standings
    deals: int
    differing_deals: int | None
    """None if the games were unpaired."""
    differences: tuple[Difference, ...]
    field: tuple[FieldRow, ...]
    breakdown: str
    """Which bot could not play, and why. It is empty if all could."""

    @classmethod
    def of(cls, test: SequentialTest) -> Self:
        design, question, totals, evidence = test.design, test.question, test.totals, test.evidence
        spec, sound = design.spec, not (test.broken or test.faulted)
        alike = spec.bare_names[NEW] == spec.bare_names[OLD]
        names = spec.names if alike else spec.bare_names
        results = list(zip((each.lineup for each in design.lineups.values()), totals.tallies, strict=True))
        standings = rank(results, spec.template.settings, spec.lineup, wall_clock=test.wall_clock)
        return cls(
            new=names[NEW],
            old=(names if len(design.old) == 1 else spec.bare_names)[OLD],
            design=design,
            question=question,
            verdict="undecided" if test.broken else evidence.verdict(question.margin),
            edge=in_points(evidence.edge),
            passed=sound and bool(evidence.no_worse(question.margin)) if question.check else None,
            decided=sound and question.decided(evidence),
            ending=_ending(test),
            standings=replace(standings, sandbox=spec.template.sandbox),
            deals=totals.deals,
            differing_deals=totals.differing,
            differences=totals.differences,
            field=_field(design, totals) if design.kind == "field" else (),
            breakdown=" ".join(
                f"{spec.names[at]} cannot play. {why}" for at, why in sorted(test.broken.items())[:1]
            ),
        )

    @property
    def margin(self) -> float:
        """In points."""
        return round(self.question.margin * POINTS, 9)

    @property
    def precision(self) -> float | None:
        return self.question.precision and round(self.question.precision * POINTS, 9)

    def to_dict(self) -> Json:
        return {
            "verdict": self.verdict,
            "new": self.new,
            "old": self.old,
            **estimate_json("edge", self.edge, 3),
            "margin": self.margin,
            "precision": self.precision,
            "passed": self.passed,
            "ending": self.ending,
            "seed": self.design.spec.template.seed,
            "paired": self.design.paired,
            "deals": self.deals,
            "differing_deals": self.differing_deals,
            "differences": [asdict(each) for each in self.differences],
            "field": [row.to_dict() for row in self.field],
            **self.standings.to_dict(),
        }


def in_points(share: Estimate | None) -> Estimate | None:
    return share and Estimate(share.value * POINTS, share.low * POINTS, share.high * POINTS)


def _field(design: Design, totals: Totals) -> tuple[FieldRow, ...]:
    wins = {bots: tally.wins[0] for bots, tally in zip(design.lineups, totals.tallies, strict=True)}
    return tuple(
        FieldRow(
            new.spec.bare_names[1],
            evidence.deals,
            differing,
            wins[new.bots],
            wins[old.bots],
            in_points(evidence.edge),
        )
        for ((new, old),), (evidence, differing) in zip(design.pairings, totals.pairings, strict=True)
    )


def _ending(test: SequentialTest) -> Ending:
    if test.broken:
        return "broken_bot"
    if test.faulted:
        return "fault"
    if test.answered:
        return "answered"
    return "time" if test.rounds_left else "max_games"

"""What `tune` and an `Evaluator` return."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from arena.api.display import Display
from arena.api.results import _Result

if TYPE_CHECKING:
    from arena.report.tuning import Tuning


@dataclass(frozen=True, repr=False)
class TuneResult(_Result):
    best: Mapping[str, Any]
    """The values that the search ended at. Use them only if `improved` is true."""
    improved: bool
    """Whether they proved stronger than the original, on deals that the search never saw."""
    verdict: str
    """That of `compare`, for the best values against the original."""
    edge: float | None
    """The change in win rate, in percentage points. The next two are the ends of its 95% interval."""
    edge_low: float | None
    edge_high: float | None
    games: int
    seed: str
    _report: Tuning = field(compare=False)

    def _json(self) -> dict[str, Any]:
        return self._report.to_dict()

    def _display(self) -> Display:
        from arena.report.tuning import HEADINGS

        report = self._report
        return Display(report.headline(), HEADINGS, report.rows(), [*report.summary(), *report.notes()])


@dataclass(frozen=True)
class Score:
    """How one setting did. A game in which the bot had a fault counts as lost."""

    win_rate: float
    """Its share of wins, less luck. It is 0 if the setting failed."""
    standard_error: float
    """Of the win rate. The difference between two settings of one call is usually more exact."""
    games: int
    faults: int
    """The games in which it crashed, ran out of time or made an illegal move."""
    failure: str
    """Why the setting was given up before its last game. It is empty if it was not."""

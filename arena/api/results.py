"""What the API returns: frozen values with a few fields each. `to_dict` has all the rest.

`_report` is the value from `arena.report` that the CLI shows. It is private, so that it can change.
"""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from arena.api.display import Display, standings_display
from arena.api.rows import BotRow, GameRow, SubmissionRow
from arena.report.progress import rough_time
from arena.text import plural, some_of

if TYPE_CHECKING:
    from arena.entries.submission import Receipt
    from arena.ladder.forecast import Forecast
    from arena.report.check import CheckReport
    from arena.report.comparison import Comparison
    from arena.report.games import GameList, HighlightList
    from arena.report.replays.verification import Verification
    from arena.report.standings.standings import Standings


class _Result(ABC):
    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`, as a new dict."""
        return dict(json.loads(json.dumps(self._json())))

    def __repr__(self) -> str:
        return self._display().text()

    def _repr_html_(self) -> str:
        return self._display().html()

    @abstractmethod
    def _json(self) -> dict[str, Any]: ...

    @abstractmethod
    def _display(self) -> Display: ...


@dataclass(frozen=True, repr=False)
class StandingsResult(_Result):
    games: int
    standings: tuple[BotRow, ...]
    """Best first."""
    _report: Standings = field(compare=False)
    _running: bool = field(compare=False)
    """Whether a run of the ladder is active."""

    def _json(self) -> dict[str, Any]:
        return self._report.to_dict()

    def _display(self) -> Display:
        title = f"{self._report.name or 'Match'}: {plural(self.games, 'game')}"
        return standings_display(title, self.standings, self._report.warnings)


@dataclass(frozen=True, repr=False)
class MatchResult(StandingsResult):
    seed: str

    def _json(self) -> dict[str, Any]:
        return super()._json() | {"seed": self.seed}


@dataclass(frozen=True, repr=False)
class RunResult(StandingsResult):
    new_games: int
    finished: bool
    """False if the time ran out first."""

    def _json(self) -> dict[str, Any]:
        return super()._json() | {"new_games": self.new_games}


@dataclass(frozen=True, repr=False)
class DryRunResult(_Result):
    games: int
    seconds: float | None
    """About how long the run would take. None if no game could be timed."""
    _report: Forecast = field(compare=False)

    def _json(self) -> dict[str, Any]:
        from arena.report.forecast import forecast_json

        return forecast_json(self._report)

    def _display(self) -> Display:
        time = f", in about {rough_time(self.seconds)}" if self.seconds else ""
        rows = [(" v ".join(bot.brief for bot in key.lineup), games) for key, games in self._report.matches]
        return Display(
            f"Would play {plural(self.games, 'game')}{time}", ("Match", "Games"), rows, self._report.notes
        )


@dataclass(frozen=True, repr=False)
class CompareResult(_Result):
    verdict: str
    """The first bot is `stronger`, `weaker` or `equal`, or it is `undecided`."""
    edge: float | None
    """Its luck-adjusted lead in percentage points. The next two are the ends of its 95% interval."""
    edge_low: float | None
    edge_high: float | None
    passed: bool | None
    """None unless `check` was set."""
    games: int
    seed: str
    standings: tuple[BotRow, ...]
    _report: Comparison = field(compare=False)

    def _json(self) -> dict[str, Any]:
        return self._report.to_dict()

    def _display(self) -> Display:
        from arena.report.comparison_text import field_table, headline, summary_lines

        report = self._report
        notes = [*summary_lines(report), *report.standings.warnings]
        if report.field:
            return Display(headline(report), *field_table(report), notes)
        return standings_display(headline(report), self.standings, notes)


@dataclass(frozen=True, repr=False)
class CheckResult(_Result):
    bot: str
    passed: bool
    games: int
    problems: tuple[str, ...]
    """Each in full, with the position and the traceback."""
    _report: CheckReport = field(compare=False)
    warnings: tuple[str, ...] = ()
    """What it did as a plain process that would fail in a container."""

    def _json(self) -> dict[str, Any]:
        return self._report.to_dict()

    def _display(self) -> Display:
        row = (self.bot, "yes" if self.passed else "no", self.games, len(self.problems))
        notes = [*self.problems, *(f"Warning: {each}" for each in self.warnings)]
        return Display(self._report.headline, ("Bot", "Passed", "Games", "Problems"), [row], notes)


@dataclass(frozen=True, repr=False)
class SubmitResult(_Result):
    accepted: bool
    """Whether no bot was refused."""
    submissions: tuple[SubmissionRow, ...]
    export: str | None
    """The course system whose export was recognised."""
    skipped: tuple[str, ...]
    """The export's files and folders that belong to no student."""
    _report: tuple[Receipt, ...] = field(compare=False)
    _running: bool = field(compare=False)

    def _json(self) -> dict[str, Any]:
        rows = [asdict(row) for row in self.submissions]
        return {
            "accepted": self.accepted,
            "submissions": rows,
            "export": self.export,
            "skipped": self.skipped,
        }

    def _display(self) -> Display:
        rows = [(row.bot, "yes" if row.accepted else "no", row.version) for row in self.submissions]
        reasons = [f"{row.bot}: {row.reason}" for row in self.submissions if row.reason]
        reasons += [f"Skipped, as no student's: {some_of(self.skipped, 10)}"] * bool(self.skipped)
        return Display(plural(len(rows), "submission"), ("Bot", "Accepted", "Version"), rows, reasons)


@dataclass(frozen=True, repr=False)
class WithdrawResult(_Result):
    bot: str
    changed: bool
    """False if it was withdrawn already."""

    def _json(self) -> dict[str, Any]:
        return asdict(self)

    def _display(self) -> Display:
        done = f"Withdrew {self.bot}. Submit it again to bring it back."
        return Display(done if self.changed else f"{self.bot} is already withdrawn.")


@dataclass(frozen=True, repr=False)
class GamesResult(_Result):
    total: int
    """How many games fit, on all pages."""
    games: tuple[GameRow, ...]
    _report: GameList | HighlightList = field(compare=False)

    def _json(self) -> dict[str, Any]:
        return self._report.to_dict()

    def _display(self) -> Display:
        headings = ["Game", "Seats", "Winner", "Turns", "Faults"]
        headings += ["Highlight"] * any(game.highlight for game in self.games)
        rows = [
            (
                g.id,
                ", ".join(g.seats),
                None if g.winner is None else g.seats[g.winner],
                g.turns,
                g.faults,
                g.highlight,
            )
            for g in self.games
        ]
        title = f"{len(rows):,} of {plural(self.total, 'game')}"
        return Display(title, headings, [row[: len(headings)] for row in rows])


@dataclass(frozen=True, repr=False)
class VerifyResult(_Result):
    passed: bool
    games: int
    differences: int
    _report: Verification = field(compare=False)

    def _json(self) -> dict[str, Any]:
        return self._report.to_dict()

    def _display(self) -> Display:
        found = self._report
        return Display(found.headline, ("Where", "Difference"), found.listed, list(found.seed_lines()))

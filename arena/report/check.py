"""The result of `arena check`, as a plain value."""

from dataclasses import dataclass
from pathlib import Path

from arena.config.settings import Settings
from arena.entries.check import OPPONENT, Check, Problem
from arena.entries.portability import PortabilityWarning
from arena.record.game import MICROSECONDS
from arena.report.figures import Json
from arena.report.settings import settings_json
from arena.text import plural


@dataclass(frozen=True)
class CheckReport:
    bot: str
    problems: tuple[Problem, ...]
    check: Check | None
    """None if its files are no bot, so that nothing was played."""
    settings: Settings
    ladder: Path | None
    """The file that the settings come from."""
    warnings: tuple[PortabilityWarning, ...] = ()

    @property
    def games(self) -> int:
        return len(self.check.games) if self.check else 0

    @property
    def headline(self) -> str:
        if self.problems:
            return f"{self.bot} fails the check."
        return f"{self.bot} passes: no fault in {plural(self.games, 'game')} against {OPPONENT}."

    @property
    def mean_time(self) -> float | None:
        """The seconds that it thought about a decision, or None if it was never asked."""
        seats = [(game, game.seating.index(0)) for game in self.check.games] if self.check else []
        decisions = sum(game.decisions[seat] for game, seat in seats)
        seconds = sum(game.thinking[seat] for game, seat in seats) / MICROSECONDS
        return round(seconds / decisions, 7) if decisions else None

    def to_dict(self) -> Json:
        check = self.check
        return {
            "bot": self.bot,
            "passed": not self.problems,
            "problems": [
                {"reason": each.headline, "detail": each.explanation.lstrip("\n"), "game": each.game}
                for each in self.problems
            ],
            "warnings": [each._asdict() for each in self.warnings],
            "games": self.games,
            "mean_time": self.mean_time,
            "worst_time": next((turn.seconds for turn in check.slowest_turns()), None) if check else None,
            "peak_memory": next(iter(check.result.peak_memory), None) if check else None,
            "log": check.result.output[0] if check else "",
            "sandbox": check.block.sandbox if check else None,
            **settings_json(self.settings),
        }

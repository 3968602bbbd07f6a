"""The standings as a plain value, for the terminal, the web pages and JSON."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from arena.config.settings import Settings
from arena.formats.types import StageResults
from arena.record.identity import Version
from arena.report.figures import Figures, Json, estimate_json
from arena.report.settings import settings_json
from arena.report.standings.assessment import Assessment
from arena.report.standings.stages import stage_json
from arena.stats.estimate import Estimate
from arena.stats.rates import HeadToHead
from arena.store.entries import EntryStatus


@dataclass(frozen=True)
class Row:
    """One version of a bot."""

    bot: Version
    figures: Figures
    rating: Estimate | None
    """Luck-adjusted, in Elo points. None before its first game."""
    luck: float
    """Its extra wins from lucky cards. Bad luck is negative."""
    rank: int | None = None
    tie_group: int | None = None
    """From 1. A group is a bot, and those after it that are too close to it to call."""
    tied: bool = False
    """Whether it and the bot just above are too close to call."""
    detail: str = ""
    """Why a format ranks it there, such as `out in the semi-finals`."""
    team: str | None = None
    status: EntryStatus = EntryStatus.ACTIVE
    reason: str = ""
    """Why it has that status, in one line that anyone may see."""
    opponent: bool = False
    """Whether it is one of a gauntlet's fixed opponents. They are rated, and have no rank."""

    @classmethod
    def idle(cls, bot: Version) -> "Row":
        """The row of a version with no games."""
        return cls(bot, Figures(), None, 0.0)

    def to_dict(self) -> Json:
        return {
            "bot": self.bot.name,
            "version": self.bot.number or None,
            "rank": self.rank,
            "tie_group": self.tie_group,
            "tied_with_above": self.tied,
            **estimate_json("rating", self.rating, 1),
            **self.figures.to_dict(),
            "luck": round(self.luck, 1) + 0.0,
            "detail": self.detail,
            "team": self.team,
            "status": self.status.value,
            "reason": self.reason,
            "opponent": self.opponent,
        }


@dataclass(frozen=True)
class Standings:
    settings: Settings
    played: int
    unplayed: int
    """The games that a broken bot forfeited before the deal. They are not rated."""
    sandbox: str | None
    """`docker`, `process` or `mixed`. None before the first game."""
    rows: tuple[Row, ...]
    """Best first, and then those that have no rating yet."""
    head_to_head: Mapping[tuple[Version, Version], HeadToHead]
    """Every pair that has met, both ways round."""
    remarks: tuple[str, ...]
    """Whatever a reader must know to trust the figures, a sentence each."""
    other_versions: tuple[Row, ...] = ()
    """Rated in the same fit, but not ranked."""
    absent: tuple[Row, ...] = ()
    """Withdrawn and refused entries. The latter have version 0."""
    awaits_qualifiers: bool = False
    """Whether a first run has yet to take bots from another ladder. A remark then says which."""
    stages: tuple[StageResults, ...] = ()
    name: str | None = None
    anchor: str | None = None
    season: int | None = None
    seed_hash: str | None = None
    assessments: Mapping[str, Assessment] = field(default_factory=dict)
    """By the bot's name. They are private, so only the commands for the organiser add them."""
    advice: tuple[str, ...] = ()
    """On the marks, and as private."""

    @property
    def games(self) -> int:
        return self.played + self.unplayed

    @property
    def warnings(self) -> tuple[str, ...]:
        """Which bots were benched or refused, and then the remarks."""
        out = (
            row
            for row in (*self.rows, *self.absent)
            if row.status in (EntryStatus.BENCHED, EntryStatus.REFUSED)
        )
        return (*(f"{row.bot.name} was {row.status}: {row.reason}" for row in out), *self.remarks)

    def to_dict(self) -> Json:
        return {
            "name": self.name,
            "games": self.games,
            "unplayed": self.unplayed,
            "sandbox": self.sandbox,
            "standings": [self._row_json(row) for row in self.rows],
            "other_versions": [row.to_dict() for row in self.other_versions],
            "absent": [self._row_json(row) for row in self.absent],
            "head_to_head": self._head_to_head_json(),
            "stages": [stage_json(stage) for stage in self.stages],
            "remarks": list(self.remarks),
            "anchor": self.anchor,
            "season": self.season,
            "seed_hash": self.seed_hash,
            **settings_json(self.settings),
        }

    def _row_json(self, row: Row) -> Json:
        assessment = self.assessments.get(row.bot.name)
        return row.to_dict() | (assessment.to_dict() if assessment else {})

    def _head_to_head_json(self) -> list[Json]:
        ranked = {row.bot for row in self.rows}
        return [
            {"bot": bot.name, "opponent": other.name, **head_to_head_json(results)}
            for (bot, other), results in sorted(self.head_to_head.items(), key=lambda pair: pair[0])
            if bot in ranked and other in ranked
        ]


def head_to_head_json(results: HeadToHead) -> Json:
    counts = {"games": results.games, "wins": results.wins, "losses": results.losses}
    return counts | estimate_json("rate", results.rate, 4)

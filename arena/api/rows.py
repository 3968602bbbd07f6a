"""The lines of the API's results."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from arena.report.figures import Json
    from arena.report.games import GameLine
    from arena.report.standings.standings import Standings


@dataclass(frozen=True)
class BotRow:
    """One bot in the standings, with the values that the JSON has under these keys."""

    bot: str
    version: int | None
    rank: int | None
    tied_with_above: bool
    """Whether it is too close to call against the bot above."""
    rating: float | None
    """In Elo points, luck-adjusted. The next two are the ends of its 95% interval."""
    rating_low: float | None
    rating_high: float | None
    games: int
    wins: int
    win_rate: float | None
    faults: int
    """Of all kinds together."""

    @classmethod
    def _all_of(cls, standings: Standings) -> tuple[Self, ...]:
        rows: list[Json] = [row.to_dict() | {"faults": sum(row.figures.faults)} for row in standings.rows]
        return tuple(cls(*(row[each.name] for each in fields(cls))) for row in rows)


@dataclass(frozen=True)
class GameRow:
    """One stored game. `seats` and `places` are by seat, and `winner` is a seat."""

    id: str
    seats: tuple[str, ...]
    places: tuple[int, ...]
    winner: int | None
    turns: int
    faults: int
    highlight: str = ""
    """Why it is worth seeing, in a list of highlights."""

    @classmethod
    def _of(cls, game: GameLine, highlight: str = "") -> Self:
        seats = tuple(bot.name for bot in game.seats)
        return cls(game.id, seats, game.places, game.winner, game.turns, len(game.faults), highlight)


@dataclass(frozen=True)
class SubmissionRow:
    """What became of one submitted bot."""

    bot: str
    accepted: bool
    version: int | None
    """The one that plays now. After a refusal that is an earlier version, or None."""
    new: bool
    """False unless its files made a new version."""
    reason: str
    """Why it was refused. Only the first line is for others than its author to see."""
    late: bool = False
    student: str | None = None
    """The course system's id, if it came from an export."""
    unused: tuple[str, ...] = ()
    """What was handed in and is not part of the bot."""

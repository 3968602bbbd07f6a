"""One version's results, summed over its matches."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from arena.record.game import MICROSECONDS
from arena.record.identity import Version
from arena.stats.estimate import Estimate
from arena.stats.rates import win_rate
from arena.stats.tally import Tally

Json = dict[str, Any]
Results = Sequence[tuple[Sequence[Version], Tally]]
"""Matches, each as its line-up and its totals."""


class Faults(NamedTuple):
    illegal: int = 0
    timeout: int = 0
    crash: int = 0


@dataclass(frozen=True)
class Figures:
    games: int = 0
    """Those that it played. A bot that has two seats at a table counts the game twice."""
    wins: int = 0
    faults: Faults = Faults()  # noqa: RUF009
    forfeits: int = 0
    """The games that it missed, because it had given their matches up."""
    walkovers: int = 0
    """Games that all the others forfeited unplayed."""
    decisions: int = 0
    mean_time: float | None = None
    """The seconds that it thought about a decision, or None if it was never asked."""
    worst_time: float | None = None

    @property
    def win_rate(self) -> Estimate | None:
        """Forfeits count as lost, or a bot could keep a good rate by leaving."""
        return win_rate(self.wins, self.games + self.forfeits) if self.games else None

    def to_dict(self) -> Json:
        return asdict(self) | {"faults": self.faults._asdict(), **estimate_json("win_rate", self.win_rate, 4)}


def figures_by_version(results: Results) -> dict[Version, Figures]:
    seats: dict[Version, list[tuple[Tally, int]]] = {}
    for lineup, tally in results:
        for position, version in enumerate(lineup):
            seats.setdefault(version, []).append((tally, position))
    return {version: _figures(held) for version, held in seats.items()}


def _figures(seats: list[tuple[Tally, int]]) -> Figures:
    decisions = sum(tally.decisions[at] for tally, at in seats)
    thinking = sum(tally.thinking[at] for tally, at in seats) / MICROSECONDS
    slowest = max(tally.slowest[at] for tally, at in seats) / MICROSECONDS
    return Figures(
        games=sum(tally.own_games(at) for tally, at in seats),
        wins=sum(tally.wins[at] for tally, at in seats),
        faults=Faults(*column_sums(tally.faults[at] for tally, at in seats)),
        forfeits=sum(tally.forfeits[at] for tally, at in seats),
        walkovers=sum(tally.walkovers[at] for tally, at in seats),
        decisions=decisions,
        mean_time=round(thinking / decisions, 7) if decisions else None,
        worst_time=round(slowest, 6) if decisions else None,
    )


def column_sums(rows: Iterable[Sequence[int]]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*rows, strict=True)))


def estimate_json(name: str, estimate: Estimate | None, digits: int) -> Json:
    """The keys `name`, `name_low` and `name_high`, which are null where nothing is known."""
    keys = (name, f"{name}_low", f"{name}_high")
    if estimate is None:
        return dict.fromkeys(keys)
    values = (estimate.value, estimate.low, estimate.high)
    return {key: round(value, digits) + 0.0 for key, value in zip(keys, values, strict=True)}  # no -0.0

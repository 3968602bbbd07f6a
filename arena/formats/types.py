"""What goes into a format, and what comes out."""

from dataclasses import dataclass
from typing import NamedTuple

from arena.config.stages import Kind
from arena.record.identity import MatchKey, Version

UNFINISHED = "did not finish"
"""The detail of a bot that ranks below the others because it gave a match up."""


class PlannedMatch(NamedTuple):
    key: MatchKey
    games: int
    """How many it is to have in all, those already played included."""


@dataclass(frozen=True)
class Entrant:
    """The version that plays, of a bot that is on the ladder."""

    name: str
    version: int
    team: str | None = None
    benched: bool = False
    renamed: str | None = None

    @property
    def shown(self) -> str:
        return self.renamed or self.name


@dataclass(frozen=True)
class Pairing:
    """One match of a Swiss or knockout round."""

    bots: tuple[Version, ...]
    """Best first once it is decided, and by seed until then."""
    wins: tuple[int, ...]
    games: int
    """Those finished so far."""
    decided: bool
    through: tuple[Version, ...] = ()
    """Who went on or, where nobody is knocked out, who won."""
    within_noise: bool = False
    """Whether equal bots could well have given this result."""
    remark: str = ""
    """How it was decided, if not by wins."""


@dataclass(frozen=True)
class Round:
    name: str
    pairings: tuple[Pairing, ...]
    byes: tuple[Version, ...] = ()


@dataclass(frozen=True)
class Place:
    bot: Version
    rank: int
    detail: str = ""
    """Why it stands there, such as `3.5 points` or `out in the semi-finals`."""
    merit: float = 0.0
    """What compares it with the bots of the same rank in other groups."""
    advanced: bool = False
    unfinished: bool = False


@dataclass(frozen=True)
class GroupResults:
    name: str
    """Such as `Group A`. It is empty in a stage with one group."""
    places: tuple[Place, ...]
    rounds: tuple[Round, ...] = ()


@dataclass(frozen=True)
class StageResults:
    """A stage that has begun, as it stands."""

    name: str
    kind: Kind
    groups: tuple[GroupResults, ...]
    finished: bool

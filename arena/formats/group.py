"""The input and output of every format."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from arena.config.stages import Stage
from arena.formats.types import UNFINISHED, Place, PlannedMatch, Round
from arena.record.identity import MatchKey, Version
from arena.stats.ratings import fit
from arena.stats.tally import Tally


@dataclass(frozen=True)
class DrawnMatches:
    """Matches that a format drew once, and wants back because drawing again could give others."""

    matches: tuple[PlannedMatch, ...] = ()
    bots: tuple[Version, ...] = ()
    """Those that they were drawn for."""
    left: tuple[tuple[Version, int], ...] = ()
    """Absent bots, each with the first round that was drawn without it."""
    rounds: int | None = None
    """How many rounds had been drawn, if that is known."""


@dataclass(frozen=True)
class Group:
    """Bots that play one format among themselves."""

    bots: tuple[Version, ...]
    """Best seed first."""
    stage: Stage
    stage_number: int
    seats: int
    results: Mapping[MatchKey, Tally]
    """Of the whole ladder."""
    places_count: bool = False
    teams: Mapping[str, str] = field(default_factory=dict)
    """By the bot's name. It is empty if team-mates may meet."""
    absent: frozenset[Version] = frozenset()
    """Benched or withdrawn."""
    legacy_absent: frozenset[Version] = frozenset()
    erased: Mapping[Version, int] = field(default_factory=dict)
    """For both, see `Draw`."""
    stalled: frozenset[Version] = frozenset()
    """Those that the machine could not build for a while."""
    opponents: tuple[Version, ...] = ()
    """Of a gauntlet."""
    fixtures: DrawnMatches = DrawnMatches()
    came_from: Mapping[Version, int] = field(default_factory=dict)
    """Each bot's group in the stage before."""
    thresholds: Mapping[str, Sequence[float]] = field(default_factory=dict)
    """The win rates at which a gauntlet's close calls get more games, as `LadderConfig.thresholds`."""

    def match(self, bots: Iterable[Version], meeting: int = 0, games: int | None = None) -> PlannedMatch:
        return PlannedMatch(
            MatchKey(tuple(sorted(bots)), self.stage_number, meeting), games or self.stage.games
        )

    def games_missing(self, match: PlannedMatch) -> int:
        tally = self.results.get(match.key)
        return max(0, match.games - tally.finished) if tally else match.games

    def can_play(self, bots: Iterable[Version]) -> bool:
        """Two bots are enough: the seats of absent ones stay empty."""
        seated = set(bots)
        return len(seated - self.absent) > 1 and seated.isdisjoint(self.legacy_absent)

    def misses(self, bot: Version, meeting: int) -> bool:
        """Whether it is absent from this round. An erasure does not undo a walkover that the bot had won."""
        return bot in self.absent and meeting > self.erased.get(bot, 0)

    def teammates(self, bots: Iterable[Version]) -> int:
        """How many pairs of these bots must not meet."""
        teams = [self.teams[bot.name] for bot in bots if bot.name in self.teams] if self.teams else ()
        return sum(one == other for one, other in combinations(teams, 2))

    def team_numbers(self, bots: Sequence[Version]) -> list[int]:
        """For each bot, a number that only its team-mates share."""
        first: dict[str | Version, int] = {}
        return [first.setdefault(self.teams.get(bot.name, bot), at) for at, bot in enumerate(bots)]

    def by_rating(self, keys: Iterable[MatchKey]) -> list[Place]:
        """The bots by their rating in these matches, and then those with none, by seed."""
        played = [(key.lineup, self.results[key]) for key in keys if key in self.results]
        ratings = fit(played, places=self.places_count)
        order = dict.fromkeys([*ratings.best_first(self.bots), *self.bots])
        places = []
        for rank, bot in enumerate(sorted(order, key=ratings.unfinished.__contains__), 1):
            rating, unfinished = ratings.get(bot), bot in ratings.unfinished
            merit = round(rating.value, 6) if rating else float("-inf")
            detail = f"{merit:+.1f} from the group's average" if rating else "no games"
            places.append(
                Place(bot, rank, UNFINISHED if unfinished else detail, merit, unfinished=unfinished)
            )
        return places


class Format(ABC):
    """One group's schedule. It follows from the group alone, with no I/O, clock or chance."""

    matches: Sequence[PlannedMatch]
    """All that are to be played now. Those that are complete may be among them."""
    rounds: Sequence[Round] = ()
    fixtures = DrawnMatches()
    """What the next group should be given back."""

    def __init__(self, group: Group) -> None:
        self.group = group

    @staticmethod
    @abstractmethod
    def total_games(stage: Stage, bots: int, seats: int) -> int:
        """About how many games a group of this size takes."""

    @abstractmethod
    def ranking(self) -> list[Place]:
        """Every bot of the group, best first, as things stand."""

    def games_left(self) -> int:
        return sum(map(self.group.games_missing, self.matches))

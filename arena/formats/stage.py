"""One stage: its groups, each playing the stage's format, and one ranking across them."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from string import ascii_uppercase

from arena.config.stages import Kind
from arena.formats.continuous import Continuous
from arena.formats.draw_state import Draw
from arena.formats.gauntlet import Gauntlet
from arena.formats.group import DrawnMatches, Format, Group
from arena.formats.knockout import Knockout
from arena.formats.round_robin import RoundRobin
from arena.formats.seeding import keep_apart, snake
from arena.formats.swiss import Swiss
from arena.formats.types import GroupResults, Place, PlannedMatch, StageResults
from arena.record.identity import Version

FORMATS: dict[Kind, type[Format]] = {
    "round_robin": RoundRobin,
    "gauntlet": Gauntlet,
    "swiss": Swiss,
    "knockout": Knockout,
    "continuous": Continuous,
}


class StageInPlay:
    def __init__(self, field: Group, draw: Draw, *, closed: bool) -> None:
        """`field` has what all the groups share. A closed stage asks for no more games."""
        self.stage = field.stage
        self._number = field.stage_number
        field = replace(field, absent=draw.absent, legacy_absent=draw.legacy_absent, opponents=draw.opponents)
        field = replace(field, erased=draw.erased)
        fixtures = draw.fixtures or (DrawnMatches(),) * len(draw.groups)
        self._formats = [
            FORMATS[self.stage.kind](replace(field, bots=bots, fixtures=drawn))
            for bots, drawn in zip(draw.groups, fixtures, strict=True)
        ]
        self.draw = draw if closed else replace(draw, fixtures=tuple(each.fixtures for each in self._formats))
        wanted = (match for each in self._formats for match in each.matches if field.games_missing(match))
        self.matches: tuple[PlannedMatch, ...] = () if closed else tuple(wanted)

    def games_left(self) -> int:
        return sum(each.games_left() for each in self._formats) if self.matches else 0

    def ranking(self) -> list[Place]:
        """All group winners, then all runners-up, and so on. Equals across groups go by merit."""
        if len(self._rankings) == 1:
            return self._rankings[0]
        places = [
            replace(place, detail=f"place {place.rank} in {_group_name(at)}")
            for at, ranking in enumerate(self._rankings)
            for place in ranking
        ]
        places.sort(key=lambda place: (place.unfinished, place.rank, -place.merit))
        return [replace(place, rank=rank) for rank, place in enumerate(places, 1)]

    def qualifiers(self) -> list[Version]:
        return [place.bot for place in self.ranking() if place.bot not in self.draw.absent][
            : self.stage.advance
        ]

    def results(self, advanced: Sequence[Version], names: Container[str], *, numbered: bool) -> StageResults:
        groups = tuple(
            GroupResults(
                _group_name(at) if len(self._formats) > 1 else "",
                tuple(
                    replace(place, advanced=place.bot in advanced) for place in still_entered(ranking, names)
                ),
                tuple(each.rounds),
            )
            for at, (each, ranking) in enumerate(zip(self._formats, self._rankings, strict=True))
        )
        kind = self.stage.kind.replace("_", " ").replace("swiss", "Swiss")
        name = f"Stage {self._number + 1}: {kind}" if numbered else kind.capitalize()
        return StageResults(name, self.stage.kind, groups, finished=not self.matches)

    @cached_property
    def _rankings(self) -> list[list[Place]]:
        return [each.ranking() for each in self._formats]


def still_entered(places: Iterable[Place], names: Container[str]) -> list[Place]:
    """The places of the bots with these names. They move up only if the best were withdrawn."""
    kept = [place for place in places if place.bot.name in names]
    return [replace(place, rank=place.rank - kept[0].rank + 1) for place in kept]


def draw_groups(field: Group, earlier: Sequence[Sequence[Version]] = ()) -> tuple[tuple[Version, ...], ...]:
    """As many groups as were asked for and can fill a line-up. Bots stay in their `earlier` groups."""
    count = max(1, min(field.stage.groups, len(field.bots) // field.seats))
    if len(earlier) < count:
        groups = snake(field.bots, count)
        keep_apart(groups, field.teammates)
    else:
        latest = {bot.name: bot for bot in field.bots}
        groups = [[latest.pop(bot.name) for bot in group if bot.name in latest] for group in earlier]
        for newcomer in latest.values():
            min(groups, key=lambda group: (len(group), field.teammates([*group, newcomer]))).append(newcomer)
    seeds = {bot: seed for seed, bot in enumerate(field.bots)}
    return tuple(tuple(sorted(group, key=seeds.__getitem__)) for group in groups)


def _group_name(number: int) -> str:
    return f"Group {ascii_uppercase[number] if number < len(ascii_uppercase) else number + 1}"

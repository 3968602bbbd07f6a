"""Every bot meets every other."""

from collections import Counter
from itertools import chain, combinations, combinations_with_replacement, product
from math import comb

from arena.config.stages import Stage
from arena.formats.design import complete_design, lineups_each
from arena.formats.group import DrawnMatches, Format, Group
from arena.formats.types import Place, PlannedMatch
from arena.record.identity import MatchKey, Version

MAX_COMBINATIONS = 250
"""At three seats or more, a balanced design takes the place of more line-ups than this."""
_PART = 32


class RoundRobin(Format):
    def __init__(self, group: Group) -> None:
        super().__init__(group)
        if group.seats == 2:
            self.matches = self._pairs()
            return
        if _plays_all(len(group.bots), group.seats):
            lineups = [bots for bots in combinations(group.bots, group.seats) if not group.teammates(bots)]
        else:
            lineups = self._designed()
        self.fixtures = DrawnMatches(tuple(map(group.match, lineups)))
        times = Counter(tuple(sorted(bots)) for bots in lineups if group.can_play(bots))
        self.matches = [group.match(bots, games=count * group.stage.games) for bots, count in times.items()]

    @staticmethod
    def total_games(stage: Stage, bots: int, seats: int) -> int:
        matches = comb(bots, seats) if _plays_all(bots, seats) else bots * lineups_each(bots, seats) // seats
        return matches * stage.games

    def ranking(self) -> list[Place]:
        return self.group.by_rating(match.key for match in self.matches)

    def _pairs(self) -> list[PlannedMatch]:
        """A few bots at a time, so that in a large field the matches in play share their sandboxes."""
        group, stage, games = self.group, self.group.stage_number, self.group.stage.games
        bots = [bot for bot in group.bots if bot not in group.absent]
        parts = [bots[start : start + _PART] for start in range(0, len(bots), _PART)]
        pairs = chain.from_iterable(
            combinations(one, 2) if one is other else product(one, other)
            for one, other in combinations_with_replacement(parts, 2)
        )
        return [
            PlannedMatch(MatchKey((one, other) if one < other else (other, one), stage, 0), games)
            for one, other in pairs
            if not (group.teams and group.teammates((one, other)))
        ]

    def _designed(self) -> list[tuple[Version, ...]]:
        """Line-ups are kept by name, so that a new version or a new bot adds only its own matches."""
        group = self.group
        index = {bot.name: at for at, bot in enumerate(group.bots)}
        kept = [
            [index[bot.name] for bot in match.key.lineup]
            for match in group.fixtures.matches
            if all(bot.name in index for bot in match.key.lineup) and not group.teammates(match.key.lineup)
        ]
        lineups = complete_design(kept, group.team_numbers(group.bots), group.seats)
        return [tuple(group.bots[at] for at in lineup) for lineup in lineups]


def _plays_all(bots: int, seats: int) -> bool:
    return seats == 2 or comb(bots, seats) <= MAX_COMBINATIONS

"""Every bot meets every other."""

from collections import Counter
from itertools import combinations
from math import comb

from arena.config.stages import Stage
from arena.formats.design import complete_design, lineups_each
from arena.formats.group import DrawnMatches, Format, Group
from arena.formats.types import Place
from arena.record.identity import Version

MAX_COMBINATIONS = 250
"""At three seats or more, a balanced design takes the place of more line-ups than this."""


class RoundRobin(Format):
    def __init__(self, group: Group) -> None:
        super().__init__(group)
        if _plays_all(len(group.bots), group.seats):
            lineups = [bots for bots in combinations(group.bots, group.seats) if not group.teammates(bots)]
        else:
            lineups = self._designed()
        if group.seats > 2:
            self.fixtures = DrawnMatches(tuple(map(group.match, lineups)))
        times = Counter(tuple(sorted(bots)) for bots in lineups if group.absent.isdisjoint(bots))
        self.matches = [group.match(bots, games=count * group.stage.games) for bots, count in times.items()]

    @staticmethod
    def total_games(stage: Stage, bots: int, seats: int) -> int:
        matches = comb(bots, seats) if _plays_all(bots, seats) else bots * lineups_each(bots, seats) // seats
        return matches * stage.games

    def ranking(self) -> list[Place]:
        return self.group.by_rating(match.key for match in self.matches)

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

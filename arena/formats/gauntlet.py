"""Every entrant plays each of a few fixed opponents, so the cost grows only in step with the field."""

from arena.config.stages import Stage
from arena.formats.group import Format, Group
from arena.formats.types import Place


class Gauntlet(Format):
    """The opponent takes all the other seats, so that each match gives a win rate against that one bot."""

    def __init__(self, group: Group) -> None:
        super().__init__(group)
        self.matches = [
            group.match([bot, *[opponent] * (group.seats - 1)])
            for bot in group.bots
            for opponent in group.opponents
            if group.absent.isdisjoint((bot, opponent)) and not group.teammates((bot, opponent))
        ]

    @staticmethod
    def total_games(stage: Stage, bots: int, seats: int) -> int:
        return bots * len(stage.against) * stage.games

    def ranking(self) -> list[Place]:
        return self.group.by_rating(match.key for match in self.matches)

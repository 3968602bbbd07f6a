"""Every entrant plays each of a few fixed opponents, so the cost grows only in step with the field."""

from collections.abc import Sequence

from arena.config.settings import Deals
from arena.config.stages import Stage
from arena.formats.group import Format, Group
from arena.formats.types import Place, PlannedMatch
from arena.record.identity import MatchKey, Version
from arena.stats.rates import adjusted_win_rate
from arena.stats.tally import Tally

MOST_TIMES_THE_GAMES = 8
"""A close call's games are doubled three times at most."""


class Gauntlet(Format):
    """The opponent takes all the other seats, so that each match gives a win rate against that one bot."""

    def __init__(self, group: Group) -> None:
        super().__init__(group)
        self.matches = [
            self._match(bot, opponent)
            for bot in group.bots
            for opponent in group.opponents
            if group.absent.isdisjoint((bot, opponent)) and not group.teammates((bot, opponent))
        ]

    @staticmethod
    def total_games(stage: Stage, bots: int, seats: int) -> int:
        return bots * len(stage.against) * stage.games

    def ranking(self) -> list[Place]:
        return self.group.by_rating(match.key for match in self.matches)

    def _match(self, bot: Version, opponent: Version) -> PlannedMatch:
        group = self.group
        key = gauntlet_key(bot, opponent, group.seats, group.stage.deals, group.stage_number)
        thresholds = group.thresholds.get(opponent.name.casefold(), ())
        games = games_due(group.results.get(key), key.lineup.index(bot), group.stage.games, thresholds)
        return PlannedMatch(key, games)


def gauntlet_key(bot: Version, opponent: Version, seats: int, deals: Deals, stage: int = 0) -> MatchKey:
    """Seats follow from the line-up, so with shared deals its order must not follow from the names."""
    lineup = (bot, *[opponent] * (seats - 1))
    if deals == "shared":
        return MatchKey(lineup, stage, shared=True)
    return MatchKey(tuple(sorted(lineup)), stage)


def games_due(tally: Tally | None, at: int, games: int, thresholds: Sequence[float]) -> int:
    """How many games a match is to have: twice as many each time that it ends with a threshold in its noise.

    It follows from that match alone, and is judged only at whole doublings. So equal results get equal games,
    whoever else plays, and wherever a run was stopped.
    """
    if tally is None or not thresholds:
        return games
    due, most = games, games * MOST_TIMES_THE_GAMES
    while due < min(tally.finished, most):
        due *= 2
    # Once a bot has given a match up, more games would only be more forfeits.
    if tally.finished == due < most and not tally.unplayed:
        rate = adjusted_win_rate(tally, at)
        return due * 2 if any(map(rate.covers, thresholds)) else due
    return due

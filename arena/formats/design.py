"""A balanced design: line-ups in which each bot plays equally often, and each pair meets about equally often.

Bots are numbered from 0. Seats need no care here, since they rotate within a match.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from random import Random

import numpy as np

MAX_LINEUPS_EACH = 60

_SWAPS_A_LINEUP = 400
_MAX_SWAPS = 150_000


def lineups_each(bots: int, seats: int) -> int:
    """As many as at two seats, up to a limit, rounded up so that every line-up is full."""
    return next(each for each in count(min(bots - 1, MAX_LINEUPS_EACH)) if bots * each % seats == 0)


def complete_design(lineups: list[list[int]], teams: Sequence[int], seats: int) -> list[list[int]]:
    """`lineups`, and further ones for each bot that has too few. Bots with equal `teams` never meet."""
    each = lineups_each(len(teams), seats)
    played = Counter(bot for lineup in lineups for bot in lineup)
    short = [bot for bot in range(len(teams)) if played[bot] < each / 2]
    if not short or len(set(teams)) < seats:
        return lineups
    design = _Design(teams, seats, lineups)
    # Newcomers that filled each other's line-ups first would never be rated against the others.
    design.top_up(short, each, equal_games=not lineups)
    if not lineups:
        design.even_out()
    return design.lineups


class _Design:
    def __init__(self, teams: Sequence[int], seats: int, lineups: list[list[int]]) -> None:
        self.lineups: list[list[int]] = []
        self._teams = np.array(teams)
        self._seats = seats
        self._meetings = np.zeros((len(teams), len(teams)), dtype=np.int64)
        for lineup in lineups:
            self._add(lineup)

    def top_up(self, bots: list[int], each: int, *, equal_games: bool) -> None:
        played = self._meetings.diagonal()
        while played[bots].min() < each:
            lineup = [bots[played[bots].argmin()]]
            while len(lineup) < self._seats:
                met = self._meetings[lineup].sum(axis=0)
                teammate = (self._teams[lineup, None] == self._teams).any(axis=0)
                preferences = (met, played) if equal_games else (played, met)
                lineup.append(int(np.lexsort((*preferences, teammate))[0]))
            self._add(lineup)

    def even_out(self) -> None:
        """Swap bots between line-ups wherever that does not raise the sum of the squared meetings."""
        chance = Random(0).random
        meetings, teams = self._meetings.tolist(), self._teams.tolist()
        for _ in range(min(_SWAPS_A_LINEUP * len(self.lineups), _MAX_SWAPS)):
            here, there = (self.lineups[int(chance() * len(self.lineups))] for _ in range(2))
            one, other = here[int(chance() * self._seats)], there[int(chance() * self._seats)]
            if one in there or other in here:
                continue
            left = [bot for bot in here if bot != one and bot not in there]
            joined = [bot for bot in there if bot != other and bot not in here]
            rise = sum(meetings[other][bot] - meetings[one][bot] + 1 for bot in left)
            rise += sum(meetings[one][bot] - meetings[other][bot] + 1 for bot in joined)
            if rise > 0 or _has_team(joined, one, teams) or _has_team(left, other, teams):
                continue
            here[here.index(one)], there[there.index(other)] = other, one
            _move(meetings, one, left, joined)
            _move(meetings, other, joined, left)
        self._meetings[:] = meetings

    def _add(self, lineup: list[int]) -> None:
        self.lineups.append(lineup)
        self._meetings[np.ix_(lineup, lineup)] += 1


def _has_team(bots: list[int], of: int, teams: list[int]) -> bool:
    return any(teams[bot] == teams[of] for bot in bots)


def _move(meetings: list[list[int]], bot: int, left: list[int], joined: list[int]) -> None:
    for others, change in ((left, -1), (joined, 1)):
        for other in others:
            meetings[bot][other] += change
            meetings[other][bot] += change

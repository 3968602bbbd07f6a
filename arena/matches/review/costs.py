"""What each habit costs: which games to play again, and what their results add up to.

Everything here follows from the games in the order of their numbers, so timing changes no figure.
"""

import math
from collections.abc import Collection, Mapping
from dataclasses import replace
from random import Random
from typing import NamedTuple

from arena.referee.review.habits import Habit
from arena.stats.estimate import Estimate
from arena.stats.paired import PairedEvidence

LOOK_EVERY = 100
_MOST_WEIGHT = 2
"""A game is played again for at least half of its habits."""
_FEWEST_AHEAD = 500
_ALWAYS_MEASURED = 3
_CHEAP = 0.01


class Gain(NamedTuple):
    """How much better the bot did in a rerun than in the first playing, in wins."""

    won: float
    luck: float


class Costs:
    """`usual_reruns` is how often one game is played again, unless it shows very many habits."""

    def __init__(self, seed: str, usual_reruns: int) -> None:
        self.games = 0
        self.horizon = _FEWEST_AHEAD
        """`choose` may be asked about the games below this number. It grows as games are added."""
        self._seed = seed
        self._usual_reruns = usual_reruns
        self._evidence = dict.fromkeys(Habit, PairedEvidence(-_MOST_WEIGHT, _MOST_WEIGHT))
        self._seen: dict[Habit, None] = {}
        self._ends: dict[Habit, int] = {}
        """For each habit that was dropped, the first game that no longer counts for it."""
        self._recent: list[Mapping[Habit, Gain]] = []

    def choose(self, number: int, shown: Collection[Habit]) -> dict[Habit, float]:
        """Those of a game's habits to play it again for, each with the weight of its result.

        Each playing needs sandboxes of its own. So where there are many, some are drawn by lot, and count
        for more: that leaves each habit's mean as it was.
        """
        measured = sorted(habit for habit in shown if number < self._ends.get(habit, math.inf))
        most = max(self._usual_reruns, math.ceil(len(measured) / _MOST_WEIGHT))
        if len(measured) <= most:
            return dict.fromkeys(measured, 1.0)
        lot = Random(f"{self._seed} {number}".encode(errors="surrogatepass"))
        return dict.fromkeys(lot.sample(measured, most), len(measured) / most)

    def add(self, shown: Collection[Habit], gains: Mapping[Habit, Gain]) -> None:
        """The next game, with its weighted gains. A habit that it does not show gains exactly nothing."""
        self._seen |= dict.fromkeys(shown)
        self._recent.append(gains)
        self.games += 1
        if self.games % LOOK_EVERY == 0:
            self._evidence = {habit: self._up_to_date(habit) for habit in Habit}
            self._recent = []
            self._drop_cheap()
            self.horizon = self.games + max(_FEWEST_AHEAD, self.games // 2)

    def estimates(self) -> dict[Habit, Estimate]:
        """As shares of the games, the dearest first. The intervals hold together, and whenever one looks."""
        edges = {habit: replace(self._up_to_date(habit), among=len(self._seen)).edge for habit in self._seen}
        found = {habit: _within_a_win(edge) for habit, edge in edges.items() if edge}
        return dict(sorted(found.items(), key=lambda item: -item[1].value))

    def games_for(self, habit: Habit) -> int:
        return min(self.games, self._ends.get(habit, self.games))

    def _up_to_date(self, habit: Habit) -> PairedEvidence:
        counted = self._recent[: max(0, self.games_for(habit) - (self.games - len(self._recent)))]
        gains = [each.get(habit, Gain(0.0, 0.0)) for each in counted]
        evidence = self._evidence[habit]
        return (
            evidence.plus([gain.won for gain in gains], [gain.luck for gain in gains]) if gains else evidence
        )

    def _drop_cheap(self) -> None:
        """This only decides where the time goes, so half of each interval is caution enough."""
        costs = self.estimates()
        hopes = {habit: (cost.value + cost.high) / 2 for habit, cost in costs.items()}
        bar = max([_CHEAP, *((cost.value + cost.low) / 2 for cost in costs.values())])
        for habit in sorted(hopes, key=lambda habit: -hopes[habit])[_ALWAYS_MEASURED:]:
            if hopes[habit] < bar:
                self._ends.setdefault(habit, self.horizon)


def _within_a_win(cost: Estimate) -> Estimate:
    return Estimate(*(min(max(each, -1.0), 1.0) for each in (cost.value, cost.low, cost.high)))

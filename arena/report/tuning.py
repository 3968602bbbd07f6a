"""The result of `arena tune`, as a plain value and in words."""

import json
import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from arena.config.parameters import Parameters, set_flags
from arena.matches.compare.design import NEW
from arena.matches.spec import MatchSpec
from arena.matches.tune.generations import Ending
from arena.matches.tune.search import Search
from arena.matches.tune.space import Numbers
from arena.report.comparison import Comparison
from arena.report.comparison_text import edge_text
from arena.report.figures import Json, estimate_json
from arena.stats.verdicts import Verdict
from arena.text import plural, some_of

HEADINGS = ("Parameter", "Searched", "Original", "Best")

_FEW_GENERATIONS = 10
_MOST_NAMED = 5


@dataclass(frozen=True)
class Tuning:
    spec: MatchSpec
    """The bot, and then its opponents."""
    search: Search
    ending: Ending
    """Why the search ended."""
    comparison: Comparison | None
    """Of the best setting with the original. None if no generation was finished."""

    @property
    def verdict(self) -> Verdict:
        return self.comparison.verdict if self.comparison else "undecided"

    @property
    def improved(self) -> bool:
        return self.verdict == "stronger"

    @property
    def best(self) -> Parameters:
        return self.search.best

    @property
    def flags(self) -> str:
        return set_flags({**self.spec.template.parameters.get(0, {}), **self.best})

    @property
    def games(self) -> int:
        return self.search.games + (self.comparison.standings.played if self.comparison else 0)

    def to_dict(self) -> Json:
        start = self.search.start
        return {
            "best": {name: _plain(text) for name, text in self.best.items()},
            "original": {name: _plain(text) for name, text in start.items()},
            "improved": self.improved,
            "verdict": self.verdict,
            **estimate_json("edge", self.comparison.edge if self.comparison else None, 3),
            "flags": self.flags,
            "bot": self.spec.names[0],
            "field": self.spec.names[1:],
            "generations": len(self.search.generations),
            "games": self.games,
            "ending": self.ending,
            "seed": self.spec.template.seed,
            "comparison": self.comparison and self.comparison.to_dict(),
        }

    def headline(self) -> str:
        bot = self.spec.names[0]
        if self.comparison is None:
            limit = "the time ran out" if self.ending == "time" else "the games were used up"
            return f"No result: {limit} before the first settings of {bot} had been played."
        if self.comparison.breakdown:
            return f"No gain was shown: {self.comparison.breakdown}"
        return {
            "stronger": f"The gain is real: {bot} is stronger with the best values.",
            "weaker": f"No gain: {bot} is weaker with the best values that were found. Keep the original.",
            "equal": f"No gain: {bot} is as strong with the original values. Keep them.",
            "undecided": f"No gain was shown: the best values may be no better than {bot}'s own.",
        }[self.verdict]

    def summary(self) -> Iterator[str]:
        """What follows the headline."""
        if self.comparison and (edge := self.comparison.edge):
            field = some_of(self.spec.names[1:], _MOST_NAMED)
            deals = plural(self.comparison.deals, "fresh deal")
            yield f"Change in its win rate against {field}: {edge_text(edge)}, on {deals}."
        if generations := len(self.search.generations):
            games = plural(self.search.games, "game")
            yield f"The search played {games} in {plural(generations, 'generation')}."

    def rows(self) -> list[tuple[str, ...]]:
        start, best = self.search.start, self.best
        dimensions = self.search.space.dimensions.items()
        return [(name, str(each), start.get(name, "?"), best.get(name, "?")) for name, each in dimensions]

    def notes(self) -> Iterator[str]:
        if self.ending == "no_effect":
            yield "No setting changed the result of any game. Check that the bot reads these parameters."
        elif not self.improved and len(self.search.generations) < _FEW_GENERATIONS:
            yield "That was a short search. Give it more time, or more games."
        if self.comparison is None:
            return
        tuned = self.comparison.design.spec.lineup[NEW]
        if faults := sum(
            sum(row.figures.faults) for row in self.comparison.standings.rows if row.bot == tuned
        ):
            yield f"With the best values, the bot had {plural(faults, 'fault')} in the comparison."
        for name, each in self.search.space.dimensions.items():
            if self.improved and isinstance(each, Numbers) and each.is_near_an_end(self.best[name]):
                yield f"The best {name} is at an end of its range. A wider range may gain more."


def _plain(text: str) -> Any:
    """A number, a bool or null, where the text is one."""
    with suppress(ValueError, RecursionError):
        value = json.loads("null" if text == "None" else text.lower())
        if value is None or isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
            return value
    return text

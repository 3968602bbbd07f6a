"""Runs a search: asks the bot for its own values, and then plays one generation after another."""

import math
import time
from collections.abc import Callable
from contextlib import closing
from typing import Literal, NamedTuple

from arena.config.parameters import Parameters
from arena.errors import InputError
from arena.matches.tune.evaluation import Evaluation, Trial
from arena.matches.tune.search import POPULATION, Generation, Search
from arena.matches.tune.space import Numbers, Space

Ending = Literal["time", "max_games", "no_effect"]

_UNTIL_NO_EFFECT = 8
"""Generations without any difference between the settings. That is over 800 deals."""
_UNTIL_HOPELESS = 5
"""Generations in which no setting could play."""


class Budget(NamedTuple):
    deadline: float
    """By `time.monotonic`."""
    end: float
    """The deadline until a run has played its first generation, without which it would be in vain."""
    games: float


class Generations:
    """`tick` is called a few times a second."""

    def __init__(self, evaluation: Evaluation, budget: Budget, tick: Callable[[], None]) -> None:
        self._evaluation = evaluation
        self._budget = budget
        self._tick = tick
        self._deadline = budget.end

    def own_values(self, space: Space) -> Parameters | None:
        """Tries every name and choice, so that a mistake shows at once. None if the time runs out."""
        probes = [Trial(setting) for setting in space.probes()]
        if not self._play(probes, 1, "probes"):
            return None
        told = {name: value for trial in probes for name, value in trial.defaults.items()}
        known = {**told, **self._evaluation.spec.template.parameters.get(0, {})}
        return {name: known[name] for name in space.dimensions if name in known}

    def check_original(self) -> None:
        original = Trial({})
        if self._play([original], 1, "original") and original.failure:
            raise InputError(
                f"{self._evaluation.spec.names[0]} cannot play. {original.failure}",
                advice="\n`arena check BOT` explains what is wrong.",
            )

    def play(self, search: Search, told: Callable[[], None]) -> Ending:
        """`told` is called after each generation. One that would not end in time is not begun."""
        seconds, first = 0.0, len(search.generations)
        while not _has_no_effect(search):
            began, number = time.monotonic(), len(search.generations)
            games = self._evaluation.games_for(search.games_for_each)
            if search.games + POPULATION * games > self._budget.games:
                return "max_games"
            if began + seconds > self._deadline:
                return "time"
            points = search.ask()
            keys = [tuple(search.space.setting(point).items()) for point in points]
            trials = {key: Trial(dict(key)) for key in keys}  # Equal settings are played once.
            if not self._play(list(trials.values()), games, str(number)):
                return "time"
            scores = [None if trials[key].failure else trials[key].win_rate for key in keys]
            search.tell(Generation(points, scores, sum(trial.games for trial in trials.values())))
            self._stop_if_hopeless(search, trials[keys[0]])
            self._deadline = self._budget.deadline
            told()
            if number > first:  # The first one's time went into starting sandboxes.
                seconds = (time.monotonic() - began) * search.games_for_each / games
        return "no_effect"

    def _play(self, trials: list[Trial], games: int, deals: str) -> bool:
        """Returns whether they ended in time."""
        with closing(self._evaluation.play(trials, games, deals)) as steps:
            for _ in steps:
                self._tick()
                if time.monotonic() > self._deadline and self._evaluation.dispatcher.busy:
                    return False
        return True

    def _stop_if_hopeless(self, search: Search, example: Trial) -> None:
        scores = (score for generation in search.generations for score in generation.scores)
        if len(search.generations) < _UNTIL_HOPELESS or any(score is not None for score in scores):
            return
        hints = [
            f"\nIf {name} must be a whole number, "
            f"write its range as {math.ceil(each.low)}..{math.floor(each.high)}."
            for name, each in search.space.dimensions.items()
            if isinstance(each, Numbers)
            and not each.whole
            and search.start.get(name, "").lstrip("-").isdigit()
        ]
        name = self._evaluation.spec.names[0]
        raise InputError(
            f"{name} could not play with any setting that was tried. {example.failure}{''.join(hints)}"
        )


def _has_no_effect(search: Search) -> bool:
    if len(search.generations) < _UNTIL_NO_EFFECT:
        return False
    return all(len(set(each.scores)) == 1 and None not in each.scores for each in search.generations)

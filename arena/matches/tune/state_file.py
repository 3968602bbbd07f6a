"""The file of `arena tune --state`: what was searched, and each generation's settings and scores."""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from arena.config.parameters import Parameters
from arena.config.settings import Settings
from arena.config.stored import settings_from_json, settings_to_json
from arena.errors import InputError
from arena.matches.spec import MatchSpec
from arena.matches.state_files import START_AGAIN, damaged, read_state, write_state
from arena.matches.tune.search import POPULATION, Generation, Search
from arena.matches.tune.space import Space

_FORMAT = "uno-arena tune 1"
_MOST_BYTES = 64 * 2**20


@dataclass(frozen=True)
class SavedSearch:
    seed: str
    bots: list[str]
    """The digests of the bot and its opponents."""
    settings: Settings
    fixed: Parameters
    space: dict[str, str]
    start: Parameters
    generations: list[Generation]

    @classmethod
    def of(cls, spec: MatchSpec, search: Search) -> Self:
        block = spec.template
        bots = [package.digest for package in block.lineup]
        space = {name: str(each) for name, each in search.space.dimensions.items()}
        fixed = block.parameters.get(0, {})
        return cls(block.seed, bots, block.settings, fixed, space, search.start, search.generations)

    @classmethod
    def read(cls, path: Path) -> Self | None:
        """None if there is no file yet, or an empty one."""
        return read_state(path, "tune", _MOST_BYTES, cls._parse)

    @classmethod
    def _parse(cls, saved: dict[str, Any]) -> Self:
        texts = (saved["seed"], *saved["bots"], *saved["start"].values())
        if saved["format"] != _FORMAT or not all(isinstance(each, str) for each in texts):
            raise ValueError("not a search")
        settings = settings_from_json(json.dumps(saved["settings"]))
        generations = [Generation(**each) for each in saved["generations"]]
        if not all(map(_is_sound, generations)):
            raise ValueError("not a generation")
        fixed, space = dict(saved["set"]), dict(saved["param"])
        return cls(saved["seed"], list(saved["bots"]), settings, fixed, space, saved["start"], generations)

    def write(self, path: Path) -> None:
        saved = {
            "format": _FORMAT,
            "seed": self.seed,
            "bots": self.bots,
            "settings": json.loads(settings_to_json(self.settings)),
            "set": self.fixed,
            "param": self.space,
            "start": self.start,
            "generations": [each._asdict() for each in self.generations],
        }
        write_state(path, json.dumps(saved))

    def continued(self, spec: MatchSpec, space: Space, path: Path) -> Search:
        """The search as it stood. Raises InputError unless it is the one that is asked for now."""
        if space.dimensions.keys() == self.space.keys():  # The flags may come in another order.
            space = Space({name: space.dimensions[name] for name in self.space})
        search = Search(space, self.start, self.seed)
        if difference := self._difference(self.of(spec, search), spec):
            raise InputError(f"{path} has a search {difference}. {START_AGAIN}")
        if any(len(point) != search.size for each in self.generations for point in each.points):
            raise damaged(path, "tune")
        for generation in self.generations:
            search.tell(generation)
        return search

    def _difference(self, now: Self, spec: MatchSpec) -> str | None:
        if now.space != self.space:
            return "of " + " ".join(f"{name}={values}" for name, values in self.space.items())
        if now.bots[:1] != self.bots[:1]:
            return f"with another bot, or other files, instead of {spec.names[0]}"
        others = {
            "against other opponents": now.bots != self.bots,
            "with other fixed values": now.fixed != self.fixed,
            "with other rules, seats or limits": now.settings != self.settings,
            "with another seed": now.seed != self.seed,
        }
        return next((words for words, differs in others.items() if differs), None)


def _is_sound(generation: Generation) -> bool:
    points, scores, games = generation
    return (
        len(points) == len(scores) == POPULATION
        and all(0 <= at <= 1 for point in points for at in point)
        and all(score is None or math.isfinite(score) for score in scores)
        and type(games) is int
        and games >= 0
    )

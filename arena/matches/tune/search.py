"""The optimiser: CMA-ES, which needs only the order of noisy scores. It plays no games itself."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from cmaes import CMA

from arena.config.parameters import Parameters
from arena.matches.tune.space import Space

POPULATION = 16
"""Twice the usual size, which evens out more noise. It is the same on any number of workers."""

_GAMES_STEP = 24
_FIRST_SPREAD, _LEAST_SPREAD = 0.3, 0.002
"""As shares of each range."""
_WIDENING = 4
_FEWEST_COORDINATES = 2  # CMA-ES is not defined for one
_NEIGHBOURS = 8
_DECIMALS = 6


class Generation(NamedTuple):
    points: list[list[float]]
    scores: list[float | None]
    """Each one's share of wins. None for a setting that could not play."""
    games: int


class Search:
    """Its state follows from `start` and the generations that it was told, so a file keeps only those."""

    def __init__(self, space: Space, start: Parameters, seed: str) -> None:
        self.space = space
        self.start = start
        """The bot's own values, as far as they are known."""
        self.generations: list[Generation] = []
        self.size = max(space.size, _FEWEST_COORDINATES)
        self._seed = seed
        self._start = np.array([*space.point(start), 0.5][: self.size]).clip(0, 1)
        self._optimiser = self._around(self._start, _FIRST_SPREAD)
        self._means: list[np.ndarray] = []

    @property
    def games(self) -> int:
        return sum(each.games for each in self.generations)

    @property
    def games_for_each(self) -> int:
        """In the next generation. Large differences show in few games, and those that are left need more."""
        return _GAMES_STEP * (len(self.generations) + 1)

    @property
    def best(self) -> Parameters:
        """The centre of the search, averaged over its last third. The top score is mostly the luckiest."""
        if not self._means:
            return self.start
        first = 2 * len(self._means) // 3
        weights = range(first + 1, len(self._means) + 1)
        centre = np.average(self._means[first:], axis=0, weights=weights)
        return self.space.setting(self._playable(centre, self.generations[first:]).tolist())

    def ask(self) -> list[list[float]]:
        key = f"{len(self.generations)} {self._seed}".encode(errors="surrogatepass")
        self._optimiser.reseed_rng(int.from_bytes(hashlib.blake2b(key, digest_size=4).digest()))
        return [self._optimiser.ask().round(_DECIMALS).tolist() for _ in range(POPULATION)]

    def tell(self, generation: Generation) -> None:
        points = np.array(generation.points)
        self._optimiser.tell(list(zip(points, self._losses(points, generation.scores), strict=True)))
        self.generations.append(generation)
        mean = self._optimiser.mean.clip(0, 1)
        self._means.append(mean)
        # Noise alone can shrink the search to one setting, from which it would never get away.
        spread = float(points.std(axis=0)[: self.space.size].max())
        first, *others = map(self.space.setting, generation.points)
        if spread < _LEAST_SPREAD or all(each == first for each in others) or self._optimiser.should_stop():
            self._optimiser = self._around(mean, min(_WIDENING * max(spread, _LEAST_SPREAD), _FIRST_SPREAD))

    def _losses(self, points: np.ndarray, scores: Sequence[float | None]) -> list[float]:
        """Settings that could not play come last, and among them the search is drawn to the bot's own."""
        last = 1 - min((score for score in scores if score is not None), default=0.0)
        distances = np.linalg.norm(points - self._start, axis=1).tolist()
        return [last + far if score is None else -score for score, far in zip(scores, distances, strict=True)]

    def _playable(self, centre: np.ndarray, generations: Sequence[Generation]) -> np.ndarray:
        """If a neighbour failed, the nearest point that played. The best is often just short of a limit."""
        points = np.array([point for each in generations for point in each.points])
        played = np.array([score is not None for each in generations for score in each.scores])
        distances = np.linalg.norm((points - centre)[:, : self.space.size], axis=1)
        if played[distances.argsort()[:_NEIGHBOURS]].all() or not played.any():
            return centre
        return np.asarray(points[played][distances[played].argmin()])

    def _around(self, mean: np.ndarray, spread: float) -> CMA:
        return CMA(mean, spread, bounds=np.array([[0.0, 1.0]] * self.size), population_size=POPULATION)

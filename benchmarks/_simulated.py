"""Games between bots of known strength, without cards, for the simulations of the statistics."""

import numpy as np
from numpy.typing import ArrayLike

from arena.record.game import LUCK_SCALE
from arena.stats.ratings import ELO
from arena.stats.tally import Integers, Tally


def simulate(rng: np.random.Generator, ratings: ArrayLike, games: int, luck: bool = True) -> Tally:
    places, cards = race(rng, ratings, games)
    return Tally.of_places(places, cards if luck else 0)


def race(rng: np.random.Generator, ratings: ArrayLike, games: int) -> tuple[Integers, Integers]:
    """Each game's places and luck. Each bot has its strength, and a random form on the day.

    That is the Plackett-Luce model. Luck is a blurred measure of the form, with mean zero, which at two seats
    saves less than the real one does.
    """
    strengths = np.asarray(ratings) / ELO
    form = rng.gumbel(size=(games, len(strengths)))
    places = (-strengths - form).argsort(axis=1).argsort(axis=1) + 1
    measured = form + rng.normal(scale=0.7, size=form.shape)
    measured -= measured.mean(axis=1, keepdims=True)
    return places, np.rint(measured * LUCK_SCALE / 4).astype(np.int64)

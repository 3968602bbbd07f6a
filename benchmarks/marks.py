"""How often a mark is wrong, with and without more games for close calls

Matches are simulated: the cards and the rest of chance weigh the same, as they about do at two seats.
"""

from statistics import NormalDist

import numpy as np

from arena.formats.gauntlet import games_due
from arena.record.game import LUCK_SCALE
from arena.stats.rates import adjusted_win_rate
from arena.stats.tally import Tally

_GAMES, _THRESHOLD, _MATCHES = 600, 0.55, 2000


def main() -> None:
    rng = np.random.default_rng(0)
    for points in (0, 1, 2, 4):
        truth = _THRESHOLD + points / 100
        both = [_marked(rng, truth) for _ in range(_MATCHES)]
        for title, tallies in zip(("once", "with close calls"), zip(*both, strict=True), strict=True):
            rates = [adjusted_win_rate(tally, 0) for tally in tallies]
            print(
                f"{points} points above, {title}: {np.mean([t.games for t in tallies]):,.0f} games, "
                f"{np.mean([rate.value < _THRESHOLD for rate in rates]):.1%} fail, "
                f"{np.mean([not rate.covers(truth) for rate in rates]):.1%} of intervals miss, "
                f"bias {100 * (np.mean([rate.value for rate in rates]) - truth):+.2f} points"
            )


def _marked(rng: np.random.Generator, truth: float) -> tuple[Tally, Tally]:
    first = tally = _play(rng, truth, _GAMES)
    while more := games_due(tally, 0, _GAMES, [_THRESHOLD]) - tally.games:
        tally += _play(rng, truth, more)
    return first, tally


def _play(rng: np.random.Generator, truth: float, games: int) -> Tally:
    cards, rest = rng.normal(size=(2, games))
    won = (cards + rest) / 2**0.5 > NormalDist().inv_cdf(1 - truth)
    luck = np.rint(cards * 0.3 * LUCK_SCALE)
    return Tally.of_places(np.c_[2 - won, 1 + won], np.c_[luck, -luck])

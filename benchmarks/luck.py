"""How many times fewer games the luck adjustment needs for the same interval, on deals that it never saw."""

from collections.abc import Sequence
from time import process_time
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from arena.luck import measure_luck
from arena.luck.values import NETWORKS
from arena.record.game import LUCK_SCALE
from arena.record.keys import seating
from arena.stats.sequential import Evidence
from arena.stats.tally import Tally
from arena_sdk.engine import Rules, State
from benchmarks._games import play

T, S, R = "tactician", "strategist", "random"
CASES = [
    ((T, T), "official", 30_000),
    ((S, S), "official", 30_000),
    (("learner", "learner"), "official", 4000),
    ((T, R), "official", 6000),
    ((R, R), "official", 6000),
    ((T,) * 3, "official", 4000),
    ((T,) * 4, "official", 10_000),
    ((T,) * 6, "official", 4000),
    ((T,) * 10, "official", 4000),
    ((T, T), "sinhala", 4000),
    ((T, T), "armenian", 1000),
    ((T, T), "party", 4000),
]
PARTS = 10
"""The spread among these gives the gain's standard error."""
BLOCK = 500
"""About the games of fast bots that a worker measures at once."""


class Measured(NamedTuple):
    gain: float
    gain_error: float
    mean_luck: float
    """In wins a game, of the first bot in the first seat. Over all seats, equal bots would hide any bias."""
    luck_error: float
    seconds: float
    """Of processor time, to measure one game's luck."""


def measure(lineup: Sequence[str], rules: Rules, games: int) -> dict[int, Measured]:
    """By network, on the same games."""
    played = [play(lineup, rules, "measure", number) for number in range(games)]
    return {network: _measured(played, rules, network) for network in NETWORKS}


def _measured(played: Sequence[State], rules: Rules, network: int) -> Measured:
    games, seats = len(played), len(played[0].hands)
    logs, lucks, began = [game.log for game in played], [], process_time()
    for first in range(0, games, BLOCK):
        lucks += measure_luck(logs[first : first + BLOCK], rules, seats, network)
    seconds = (process_time() - began) / games
    seat_of = np.argsort([seating(number, seats) for number in range(games)], axis=1)
    by_seat = ([game.places for game in played], lucks)
    places, luck = (np.take_along_axis(np.array(rows), seat_of, axis=1) for rows in by_seat)
    gains = [
        _gain(Tally.of_places(places[part], luck[part])) for part in np.array_split(np.arange(games), PARTS)
    ]
    first = luck[seat_of[:, 0] == 0, 0] / LUCK_SCALE
    return Measured(
        _gain(Tally.of_places(places, luck)), _error(gains), float(first.mean()), _error(first), seconds
    )


def _gain(tally: Tally) -> float:
    """The variance of the first bot's wins, over what is left of it with luck taken out."""
    others = range(1, tally.seats)
    return Evidence.of(tally, others, luck=False).variance / Evidence.of(tally, others).variance


def _error(values: ArrayLike) -> float:
    return float(np.asarray(values).std(ddof=1) / np.sqrt(np.size(values)))


def main() -> None:
    print(
        f"{'bots':24}{'seats':7}{'rules':10}{'games':>7}  network  gain (SE)    mean luck (SE)    µs a game"
    )
    for lineup, preset, games in CASES:
        case = f"{' '.join(dict.fromkeys(lineup)):24}{len(lineup):<7}{preset:10}{games:7,}"
        for network, found in measure(lineup, Rules.preset(preset), games).items():
            gain = f"{found.gain:.2f} ({found.gain_error:.2f})"
            luck = f"{found.mean_luck:+.4f} ({found.luck_error:.4f})"
            print(f"{case}  {network:<7}  {gain}  {luck}  {found.seconds * 1e6:9.0f}", flush=True)

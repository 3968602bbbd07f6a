"""How many times fewer games the luck adjustment needs for the same interval, on deals that it never saw."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from arena.luck import measure_luck
from arena.record.game import LUCK_SCALE
from arena.record.keys import seating
from arena.stats.sequential import Evidence
from arena.stats.tally import Tally
from arena_sdk import Rules
from benchmarks._games import play

T, R = "tactician", "random"
CASES = [
    ((T, T), "official", 20_000),
    ((T, R), "official", 6000),
    ((R, R), "official", 6000),
    ((T, T, T, T), "official", 6000),
    ((T, T), "party", 4000),
    ((T, T), "sinhala", 4000),
    ((T, T), "armenian", 1000),
]
PARTS = 10
"""The spread among these gives the gain's standard error."""


class Measured(NamedTuple):
    gain: float
    gain_error: float
    mean_luck: float
    """In wins a game, of the first bot in the first seat. Over all seats, equal bots would hide any bias."""
    luck_error: float


def measure(lineup: Sequence[str], rules: Rules, games: int) -> Measured:
    seats = len(lineup)
    played = [play(lineup, rules, "measure", number) for number in range(games)]
    seat_of = np.argsort([seating(number, seats) for number in range(games)], axis=1)
    by_seat = ([game.places for game in played], measure_luck([game.log for game in played], rules, seats))
    places, luck = (np.take_along_axis(np.array(rows), seat_of, axis=1) for rows in by_seat)
    gains = [
        _gain(Tally.of_places(places[part], luck[part])) for part in np.array_split(np.arange(games), PARTS)
    ]
    first = luck[seat_of[:, 0] == 0, 0] / LUCK_SCALE
    return Measured(_gain(Tally.of_places(places, luck)), _error(gains), float(first.mean()), _error(first))


def _gain(tally: Tally) -> float:
    """The variance of the first bot's wins, over what is left of it with luck taken out."""
    others = range(1, tally.seats)
    return Evidence.of(tally, others, luck=False).variance / Evidence.of(tally, others).variance


def _error(values: ArrayLike) -> float:
    return float(np.asarray(values).std(ddof=1) / np.sqrt(np.size(values)))


def main() -> None:
    print(f"{'bots':40}{'rules':10}{'games':>7}  gain (SE)    mean luck (SE)")
    for lineup, preset, games in CASES:
        gain, gain_error, luck, luck_error = measure(lineup, Rules.preset(preset), games)
        figures = f"{gain:.2f} ({gain_error:.2f})  {luck:+.4f} ({luck_error:.4f})"
        print(f"{' '.join(lineup):40}{preset:10}{games:7,}  {figures}", flush=True)

"""How many times fewer games the luck adjustment needs for the same interval, on deals that it never saw."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from arena.record.game import LUCK_SCALE
from arena.record.keys import seating
from arena.stats.sequential import Evidence
from arena.stats.tally import Tally
from arena.worker.luck import measure_luck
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
"""The spread among these gives the standard errors."""


class Measured(NamedTuple):
    gain: float
    gain_error: float
    mean_luck: float
    """That of the first bot, in wins a game. Its true value is zero."""
    luck_error: float


def measure(lineup: Sequence[str], rules: Rules, games: int) -> Measured:
    size = games // PARTS
    parts = [_tally(lineup, rules, range(first, first + size)) for first in range(0, size * PARTS, size)]
    whole = sum(parts, Tally.empty(len(lineup)))
    lucks = [part.luck[0] / LUCK_SCALE / size for part in parts]
    return Measured(_gain(whole), _error(list(map(_gain, parts))), float(np.mean(lucks)), _error(lucks))


def _tally(lineup: Sequence[str], rules: Rules, numbers: range) -> Tally:
    seats = len(lineup)
    games = [play(lineup, rules, "measure", number) for number in numbers]
    seat_of = np.argsort([seating(number, seats) for number in numbers], axis=1)
    by_seat = ([game.places for game in games], measure_luck([game.log for game in games], rules, seats))
    return Tally.of_places(*(np.take_along_axis(np.array(rows), seat_of, axis=1) for rows in by_seat))


def _gain(tally: Tally) -> float:
    """The variance of the first bot's wins, over what is left of it with luck taken out."""
    others = range(1, tally.seats)
    return Evidence.of(tally, others, luck=False).variance / Evidence.of(tally, others).variance


def _error(values: Sequence[float]) -> float:
    return float(np.std(values, ddof=1) / np.sqrt(len(values)))


def main() -> None:
    print(f"{'bots':40}{'rules':10}{'games':>7}  gain (SE)    mean luck (SE)")
    for lineup, preset, games in CASES:
        gain, gain_error, luck, luck_error = measure(lineup, Rules.preset(preset), games)
        figures = f"{gain:.2f} ({gain_error:.2f})  {luck:+.4f} ({luck_error:.4f})"
        print(f"{' '.join(lineup):40}{preset:10}{games:7,}  {figures}", flush=True)

"""Repeats measurements side by side, and prints them with their spread."""

import os
import statistics
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

REPEATS = int(os.environ.get("REPEATS", "3"))


class Rate(NamedTuple):
    """Each in one second."""

    games: float
    decisions: float


def in_turn(measures: Mapping[str, Callable[[], Rate]]) -> list[list[Rate]]:
    """Each measure's rates, printed too. They take turns, so that a slow spell of the machine hits all."""
    steps = [(1, -1)[at % 2] for at in range(REPEATS)]  # every second round goes backwards
    rounds = [[measure() for measure in list(measures.values())[::step]][::step] for step in steps]
    by_measure = [list(rates) for rates in zip(*rounds, strict=True)]
    for name, rates in zip(measures, by_measure, strict=True):
        games = f"{spread([rate.games for rate in rates], ',.0f')} games/s, " if rates[0].games else ""
        print(f"  {name}: {games}{spread([rate.decisions for rate in rates], ',.0f')} decisions/s")
    return by_measure


def show_ratio(what: str, ours: Sequence[Rate], theirs: Sequence[Rate], unit: str, aim: float = 0) -> None:
    ratios = [getattr(a, unit) / getattr(b, unit) for a, b in zip(ours, theirs, strict=True)]
    wanted = f"; the aim is {aim:g}" if aim else ""
    print(f"  => {what}, in {unit} a second: {spread(ratios, '.2f')} times{wanted}", flush=True)


def spread(values: Sequence[float], form: str) -> str:
    """The median, with the lowest and the highest."""
    return f"{statistics.median(values):{form}} ({min(values):{form}} to {max(values):{form}})"

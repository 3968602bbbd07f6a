"""What each of strategist's tips is worth: its wins against tactician, less those with that tip off."""

from statistics import fmean, variance
from typing import Any

from arena.stats.estimate import Estimate
from arena_sdk import Result
from arena_sdk.testing import load_bot, play_games

GAMES = {2: 20_000, 4: 10_000}
"""By the number of seats."""


def wins(strategist: Any, seats: int, without: object = None) -> list[bool]:
    """Whether it won, game by game. Every call plays the same deals, so two calls compare in pairs."""
    results = []

    def on_end(_: object, result: Result) -> None:
        results.append(result.won)

    tips = tuple(tip for tip in strategist.tips if tip is not without)
    variant = type("Variant", (strategist,), {"tips": tips, "on_end": on_end})
    play_games([variant, *["tactician"] * (seats - 1)], GAMES[seats], seed="tips")
    return results


def main() -> None:
    strategist: Any = load_bot("strategist")
    for seats, games in GAMES.items():
        with_all = wins(strategist, seats)
        print(
            f"{seats} seats, {games:,} games: it wins {fmean(with_all):.1%}. In points, with 95% intervals:"
        )
        for tip in strategist.tips:
            gains = [100 * (on - off) for on, off in zip(with_all, wins(strategist, seats, tip), strict=True)]
            worth = Estimate.normal(fmean(gains), variance(gains) / games)
            print(f"  {tip.__name__:28} {worth.value:+5.1f} ± {worth.high - worth.value:.1f}", flush=True)

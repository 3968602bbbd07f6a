"""How well the viewer's chances to win agree with what happened, in games between example bots."""

from collections.abc import Iterator, Sequence

import numpy as np

from arena.luck.chances import win_chances
from arena_sdk import Rules
from arena_sdk.engine import log
from benchmarks._games import play

GAMES = 2000
TABLES = [
    ("official", ["strategist"] * 2),
    ("official", ["tactician"] * 4),
    ("official", ["tactician"] * 10),
    ("party", ["tactician"] * 4),
    ("sinhala", ["tactician"] * 4),
    ("official", ["random"] * 2),
    ("official", ["strategist", "random"]),
]
_EDGES = np.linspace(0, 1, 11)[1:-1]


def forecasts(logs: Sequence[Sequence[int]], rules: Rules, seats: int) -> Iterator[tuple[float, bool]]:
    """After each move of a game that is still open, each seat's chance as shown, and whether it won."""
    for events, chances in zip(logs, win_chances(logs, rules, seats), strict=True):
        result = chances.pop(end := max(chances))
        shown = chances[min(chances)]
        for at, event in enumerate(events[:end] if max(result) == 1 else ()):
            shown = chances.get(at, shown)
            if event & 0xFF in (log.PLAY, log.DRAW):
                yield from zip(shown, map(bool, result), strict=True)


def main() -> None:
    print("  The share that won, by the chance shown: 0 to 10%, 10 to 20%, and so on.")
    for preset, lineup in TABLES:
        rules, seats = Rules.preset(preset), len(lineup)
        logs = [play(lineup, rules, "chances", number).log for number in range(GAMES)]
        shown, won = np.array(list(forecasts(logs, rules, seats))).T
        band = np.digitize(shown, _EDGES)
        counts, wins, expected = (np.bincount(band, weights, 10) for weights in (None, won, shown))
        shares = " ".join(f"{w / n:4.0%}" if n >= 200 else "   -" for w, n in zip(wins, counts, strict=True))
        gap, explained = abs(wins - expected).sum() / len(won), 1 - ((won - shown) ** 2).mean() / won.var()
        print(f"  {preset}, {seats} seats, {' v '.join(dict.fromkeys(lineup))}:")
        print(
            f"    {shares}; off by {100 * gap:.1f} points; explains {explained:.0%} of the variance",
            flush=True,
        )

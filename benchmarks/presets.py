"""Every preset for 1,000 games in Docker at 2, 4 and 10 seats, counting faults."""

from arena_sdk.engine import PRESETS
from benchmarks._command import arena


def main() -> None:
    for preset in PRESETS:
        for seats in (2, 4, 10):
            bots = ["random", "tactician"] * (seats // 2)
            outcome = arena("match", *bots, "--rules", preset, "--games", 1000)
            print(
                f"  {preset}, {seats} seats: {outcome.result['games']:,} games, {outcome.faults()} faults",
                flush=True,
            )

"""`arena run --for 20s` on a round robin of 1,000 bots: how soon play begins, and the command's memory."""

import json
import time
from contextlib import suppress

from arena.sandbox import procfs
from arena.store.store import store_path
from benchmarks._command import arena, ladder, two_randoms

BOTS = 1000


def main() -> None:
    two_randoms(1)  # builds the images
    peak, first_game = 0, None

    def look(command: int) -> None:
        nonlocal peak, first_game
        peak = max(peak, procfs.resident([command], b"VmHWM:"))
        with suppress(OSError):
            if first_game is None and json.loads(store_path(path, "progress").read_text())["done"]:
                first_game = time.perf_counter() - began

    with ladder(bots=[{"name": f"b{number}", "bot": "random"} for number in range(BOTS)], games=100) as path:
        began = time.perf_counter()
        outcome = arena("run", path, "--for", "20s", look=look)
    stored = "never" if first_game is None else f"after {first_game:.1f} s"
    print(f"  => first game stored {stored}; {outcome.result['games']:,} games in {outcome.seconds:.0f} s")
    print(f"  => the command's memory peaks at {peak / 2**20:.0f} MiB")

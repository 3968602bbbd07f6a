"""The store at a million two-seat games: its size, and how long the commands that read it take."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

from arena.bots.examples import example_bots
from arena.bots.package import Package
from arena.bots.sources import load_package
from arena.config.settings import Settings
from arena.execution.block import Block
from arena.execution.worker.worker import Worker
from arena.record.game import Record
from arena.record.identity import MatchKey, Version
from arena.store.store import Store, store_path
from benchmarks._figures import REPEATS, spread

GAMES = int(os.environ.get("GAMES", "1000000"))
FIELDS = (2, 46, 100)
"""The bots of each round robin: one long match, matches of about 1,000 games, and 4,950 short ones."""
COMMANDS = ("standings", "standings --json", "games --bot bot-0 --lost", "games --highlights")
_SAMPLE = 2000


def played(names: Sequence[str]) -> list[Record]:
    """Real games, with their timings and luck. Each is packed alone, so repeating them saves no space."""
    lineup = tuple(load_package(example_bots()[name]) for name in names)
    with Worker() as worker:
        return worker.play(
            Block(lineup, Settings(), "process", "store", "", range(_SAMPLE), seconds=3600)
        ).records


def fill(ladder: Path, bots: int, games: int, sample: Sequence[Record]) -> tuple[int, float]:
    """A round robin of at least so many games. Gives how many it has, and the seconds that storing took."""
    pairs = list(combinations([Version(f"bot-{at}") for at in range(bots)], 2))
    each, stored, seconds = -(-games // len(pairs)), 0, 0.0
    ladder.write_text(f"games: {each}\n")
    with Store.for_writing(ladder) as store:
        for at in range(bots):
            store.entries.submit(f"bot-{at}", Package.of({"bot.py": b""}))
        season = store.seasons.begin(Settings(), None)
        for pair in pairs:
            for first in range(0, each, _SAMPLE):
                numbers = range(first, min(each, first + _SAMPLE))
                block = [sample[(stored + n) % _SAMPLE]._replace(number=n) for n in numbers]
                began = time.perf_counter()
                with store.transaction():
                    store.games.add(store.matches.begin(season, MatchKey(tuple(sorted(pair)))), block)
                seconds += time.perf_counter() - began
            stored += each
    return stored, seconds


def timed(command: str, folder: Path) -> float:
    began = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "arena", *command.split()], cwd=folder, capture_output=True, check=True
    )
    return time.perf_counter() - began


def main() -> None:
    quick, close = played(["random", "random"]), played(["tactician", "tactician"])
    for name, sample, bots in [*(("random", quick, bots) for bots in FIELDS), ("tactician", close, 2)]:
        with tempfile.TemporaryDirectory() as folder:
            ladder = Path(folder, "ladder.yaml")
            games, seconds = fill(ladder, bots, GAMES, sample)
            size = store_path(ladder).stat().st_size / games
            print(f"  {bots} bots like {name}, {games:,} games, stored at {games / seconds:,.0f} games/s")
            print(f"  => {size:.0f} bytes a game; the aim is 400")
            for command in COMMANDS:
                times = spread([timed(command, ladder.parent) for _ in range(REPEATS)], ".2f")
                print(
                    f"  => arena {command}: {times} s" + "; the aim is 1" * (command == "standings"),
                    flush=True,
                )

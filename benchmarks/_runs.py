"""A whole `arena run` in Docker, in a new folder, timed from outside."""

import json
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import NamedTuple

from arena.store.store import Store
from benchmarks._figures import Rate


class Run(NamedTuple):
    rate: Rate
    seconds: float
    """Start-up and clean-up included."""
    peaks: list[float]
    """The most memory in MiB that the runner held, and then each of its referee processes."""


def write_ladder(folder: Path, bots: Sequence[str], games: int) -> Path:
    path = folder / "ladder.yaml"
    path.write_text(f"bots: {json.dumps(list(bots))}\ngames: {games}\nsandbox: docker\n")
    return path


def run_ladder(bots: Sequence[str], games: int, *arguments: str) -> Run:
    """A round robin of `games` a match. Each bot is written as in a ladder file, with an absolute path."""
    with TemporaryDirectory() as folder:
        ladder = write_ladder(Path(folder), bots, games)
        command = [sys.executable, "-m", "arena", "run", str(ladder), *arguments]
        peaks: dict[int, float] = {}
        ended = Event()
        began = time.monotonic()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as run:
            Thread(target=_watch_memory, args=(run.pid, peaks, ended), daemon=True).start()
            notices = run.communicate()[1]
        seconds = time.monotonic() - began
        ended.set()
        with Store.for_reading(ladder) as store:
            tallies = [match.tally for match in store.matches.all()]
    if run.returncode or any(any(faults) for tally in tallies for faults in tally.faults):
        sys.exit(f"The run failed, or had faults:\n{notices}")
    played, decisions = sum(each.games for each in tallies), sum(sum(each.decisions) for each in tallies)
    return Run(Rate(played / seconds, decisions / seconds), seconds, list(peaks.values()))


def _watch_memory(runner: int, peaks: dict[int, float], ended: Event) -> None:
    while not ended.wait(0.5):
        with suppress(OSError):
            workers = Path(f"/proc/{runner}/task/{runner}/children").read_text().split()
            for pid in (runner, *map(int, workers)):
                if peak := re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{pid}/status").read_text()):
                    peaks[pid] = int(peak[1]) / 1024

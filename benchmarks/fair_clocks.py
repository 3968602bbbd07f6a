"""Timeouts on a loaded machine, in Docker, with the default limits and an empty time bank."""

import os
import signal
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from arena.sandbox import procfs
from benchmarks._command import CORES, Outcome, arena, loaded, write_bot

GAMES = int(os.environ.get("GAMES", "200000"))
_SPIN = f"for _ in range({2 * CORES}):\n    if os.fork() == 0:\n        think(1e9)"
_STOP_SECONDS = 5


def _stop_referees(command: int) -> None:
    """Five seconds stopped, for every second and a half of play."""
    time.sleep(1)
    stopped = [command, *procfs.descendants(command)]
    for number, pause in ((signal.SIGSTOP, _STOP_SECONDS), (signal.SIGCONT, 0)):
        for process in stopped:
            with suppress(ProcessLookupError):
                os.kill(process, number)
        time.sleep(pause)


def _show(title: str, outcome: Outcome, bot: str) -> None:
    (row,) = [row for row in outcome.result["standings"] if row["bot"] == bot]
    print(
        f"  => {title}: {row['faults']['timeout']:,} timeouts in {row['decisions']:,} decisions of "
        f"{row['games']:,} games, charged {1000 * row['mean_time']:.0f} ms on average "
        f"and {1000 * row['worst_time']:.0f} ms at worst; "
        f"{outcome.faults() - outcome.faults(bot)} faults by the rival",
        flush=True,
    )


def main() -> None:
    empty_bank, crowd = ("--limits", "{time_bank: 0s}"), ("--workers", 2 * CORES)
    with TemporaryDirectory() as folder:
        half = write_bot(Path(folder, "half.py"), "think(0.05)")
        spinner = write_bot(Path(folder, "spinner.py"), at_import=_SPIN)
        _show(
            "50 ms beside a spinning rival", arena("match", half, spinner, "--games", 20, *empty_bank), "half"
        )
        outcome = arena("match", half, f"twin={half}", "--games", 20, *empty_bank, *crowd)
        _show("50 ms with two workers a core", outcome, "half")
        outcome = arena("match", half, "random", "--games", 10, *empty_bank, look=_stop_referees)
        _show("50 ms with the referee stopped again and again", outcome, "half")
        watcher = write_bot(Path(folder, "watcher.py"), "while turn.time_left > 0.03: pass")
        outcome = arena(
            "match", watcher, f"twin={watcher}", "--games", 24, *empty_bank, "--workers", 3 * CORES
        )
        _show("until time_left is 30 ms, with three workers a core", outcome, "watcher")
        with loaded():
            for name, deed in (("computes", "think(0.2)"), ("sleeps", "time.sleep(0.2)")):
                slow = write_bot(Path(folder, f"{name}.py"), deed)
                outcome = arena("match", slow, "random", "--games", 20, *empty_bank, *crowd)
                _show(f"a bot that {name} for 200 ms, loaded", outcome, name)
            outcome = arena("match", "a=random", "b=random", "--games", GAMES, *empty_bank, *crowd)
            _show("instant bots, loaded", outcome, "a")

"""The wait for the help text, and for a first game in Docker once the images are built."""

import subprocess
import time

from benchmarks._command import ARENA
from benchmarks._figures import spread

_FIRST_GAME = ("match", "random", "tactician", "--games", "1", "--sandbox", "docker", "--replays", "-")


def _first_line(*arguments: str) -> float:
    began = time.perf_counter()
    with subprocess.Popen([*ARENA, *arguments], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        if not (process.stdout and process.stdout.readline()):
            raise SystemExit(f"arena {' '.join(arguments)} printed nothing.")
        seconds = time.perf_counter() - began
        process.communicate()
    return seconds


def main() -> None:
    for title, arguments, aim in (("arena --help", ("--help",), 0.3), ("the first game", _FIRST_GAME, 2)):
        seconds = [_first_line(*arguments) for _ in range(6)][1:]
        print(f"  => {title}: {spread(seconds, '.2f')} s; the aim is {aim}", flush=True)

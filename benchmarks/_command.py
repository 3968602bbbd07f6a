"""Runs the real `arena` command in Docker, as a user would, and times it from start to exit."""

import json
import os
import subprocess
import sys
import textwrap
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, NamedTuple

from benchmarks._figures import Rate

ARENA = (sys.executable, "-P", "-m", "arena")
CORES = os.cpu_count() or 1
_LOOK_SECONDS = 0.5


class Outcome(NamedTuple):
    seconds: float
    result: dict[str, Any]

    @property
    def rate(self) -> Rate:
        decisions = sum(row["decisions"] for row in self.result["standings"])
        return Rate(self.result["games"] / self.seconds, decisions / self.seconds)

    def faults(self, bot: str | None = None) -> int:
        rows = [row for row in self.result["standings"] if bot in (None, row["bot"])]
        return sum(sum(row["faults"].values()) for row in rows)


def arena(
    *arguments: object, look: Callable[[int], None] | None = None, source: Path | None = None
) -> Outcome:
    """`look` is called twice a second with the process id. `source` is another checkout to run."""
    env = os.environ | ({"PYTHONPATH": f"{source}{os.pathsep}{source / 'sdk'}"} if source else {})
    command = [*ARENA, *map(str, arguments), "--sandbox", "docker", "--json"]
    began = time.perf_counter()
    with TemporaryFile() as printed, TemporaryFile("w+") as notices:
        with subprocess.Popen(command, stdout=printed, stderr=notices, env=env) as process:
            while look and process.poll() is None:
                look(process.pid)
                time.sleep(_LOOK_SECONDS)
        seconds = time.perf_counter() - began
        printed.seek(0)
        notices.seek(0)
        if process.returncode:
            sys.exit(notices.read())
        return Outcome(seconds, json.load(printed))


@contextmanager
def ladder(**keys: object) -> Iterator[Path]:
    """A ladder file with no store yet."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "ladder.yaml")
        path.write_text(json.dumps(keys))
        yield path


def two_randoms(games: int, look: Callable[[int], None] | None = None) -> Outcome:
    with ladder(bots=[{"name": name, "bot": "random"} for name in "ab"], games=games) as path:
        return arena("run", path, look=look)


def write_bot(path: Path, each_turn: str = "pass", at_import: str = "") -> Path:
    """A bot that plays as `random` does. `each_turn` may call `think(seconds)`."""
    source = f"""
        import os, time
        from arena_sdk import Bot

        def think(seconds):
            until = time.thread_time() + seconds
            while time.thread_time() < until:
                pass

        class Benchmarked(Bot):
            def play(self, turn):
                {each_turn}
                return self.rng.choice(turn.plays) if turn.plays else turn.default
    """
    path.write_text(f"{textwrap.dedent(source)}\n{at_import}\n")
    return path


@contextmanager
def loaded() -> Iterator[None]:
    """With a busy process for each core."""
    spinners = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(CORES)]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()

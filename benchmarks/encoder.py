"""What version 2 of the encoding is worth: champion is trained briefly with its added parts, and without."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from arena.bots.examples import example_bots
from benchmarks.strongest import print_row

ITERATIONS = 200
GAMES = 30_000

_WITH_VERSION_1_ALONE = """
class Position(Position):
    def __init__(self, observations):
        seen, parts = observations.copy(), ENCODER.parts
        seen[:, Encoder.size :] = 0
        counts = seen[:, parts["counts"]]
        seen[:, parts["may_hold"]][:, 4:] = counts.repeat(4, axis=1) * (1 - seen[:, parts["lacks"]])
        seen[:, parts["may_hold_ranks"]] = counts[:, :1]
        super().__init__(seen)
"""


def main() -> None:
    with TemporaryDirectory() as folder:
        first, second = (shutil.copytree(example_bots()["champion"], Path(folder, name)) for name in "12")
        with (first / "champion_features.py").open("a", encoding="utf-8") as file:
            file.write(_WITH_VERSION_1_ALONE)
        for bot in (first, second):
            command = [sys.executable, str(bot / "train.py"), str(ITERATIONS)]
            subprocess.run(command, check=True, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})
        print_row("version 2 against version 1", second, first, 2, GAMES)

"""Plays a small ladder and keeps its store, for a new format: `python -m tests.store.make_sample`.

A sample of a released format is never made again. It stands for the stores that users have.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from arena.bots.package import Package
from arena.store.entries import Student
from arena.store.schema import FORMAT
from arena.store.store import Store, store_path

SAMPLES = Path(__file__).parent / "samples"

LADDER = """\
name: Sample
stages: [{format: round_robin}, {format: knockout}]
games: 2
sandbox: process
limits: {move_time: 10s}
"""
LATER_RULES = "rules: {preset: batman, stacking: same, seven_zero: true, jump_in: true, target: 40}\n"
BOTS = {
    "careless": """\
from arena_sdk import Bot

class Careless(Bot):
    asked = 0

    def play(self, turn):
        self.asked += 1
        if self.asked == 2:
            self.log("no idea")
            return None
        if self.asked == 9 and turn.seat == 0:
            raise KeyError("plan")
        return self.rng.choice(turn.plays) if turn.plays else turn.default
""",
    "broken": "import nothing_here\n",
}


def make(folder):
    def arena(*arguments):
        subprocess.run([sys.executable, "-m", "arena", *arguments], cwd=folder, check=True)

    ladder = folder / "ladder.yaml"
    ladder.write_text(LADDER)
    with Store.for_writing(ladder) as store:
        for name, source in BOTS.items():
            store.entries.submit(name, Package.of({"bot.py": source.encode()}))
    arena("submit", "නිමල්=random", "eager=random")
    arena("run", "--workers", "1")
    arena("withdraw", "broken")
    ladder.write_text(LADDER + LATER_RULES)
    arena("run", "--workers", "1")
    ladder.write_text(LADDER.replace("10s", "20s") + LATER_RULES + "keep_standings: true\n")
    arena("void", "eager", "--reason", "a power cut")
    arena("run", "--workers", "1")
    for bot in ("tactician", "random"):  # so that it plays a version that is not its newest
        arena("submit", f"eager={bot}")
    with Store.for_writing(ladder) as store:
        store.entries.refuse("late", "no bot.py")
        store.entries.set_team("නිමල්", "red")
        store.entries.set_columns("නිමල්", {"Number": "007"})
        store.entries.set_student("නිමල්", Student("moodle", "1001"))
        store.entries.set_late("eager", 2, True)
    arena("rename", "broken", "Heron")
    arena("export", "--private", "replays.jsonl")
    arena("standings", "--csv", "grades.csv")
    return [ladder, store_path(ladder), folder / "replays.jsonl", folder / "grades.csv"]


if __name__ == "__main__":
    sample = SAMPLES / f"format-{FORMAT}"
    if sample.exists():
        sys.exit(f"{sample} exists. A change to the store needs a new step in arena/store/schema.py.")
    with tempfile.TemporaryDirectory() as scratch:
        files = make(Path(scratch))
        sample.mkdir(parents=True)
        for file in files:
            shutil.copyfile(file, sample / file.name)

"""How the time and the size of `arena site` grow with the ladder.

It writes the site of a gauntlet of 100 bots and of 1,000, and of one bot with 30 versions and with 300. Each
version has one match against a fixed opponent. The target is for the whole command. Its work alone, without
Python's start, is the stricter figure.
"""

import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from arena.bots.package import Package
from arena.config.ladder import load_ladder
from arena.record.identity import MatchKey, Version
from arena.store.store import Store
from arena.web.folder import write_folder
from arena.web.site import site_files
from benchmarks._command import ARENA
from benchmarks.pages import stored_record

GAMES = 20
REPEATS = 3
TARGET = 12
_OPPONENT = "random"


class Cost(NamedTuple):
    command: float
    seconds: float
    cpu: float
    """What to go by on a busy machine."""
    megabytes: float


def main() -> None:
    print(f"{f'median of {REPEATS}':24}{'command':>9}{'work':>9}{'CPU':>9}{'MB':>9}")
    _cost(["warm-up"])
    times = _compare("bots", *([f"bot{at}" for at in range(count)] for count in (100, 1000)))
    size_ratio = _compare("versions", *(["bot"] * count for count in (30, 300))).megabytes
    print(
        f"With ten times the bots, the command takes {times.command:.1f} times as long "
        f"(the target is at most {TARGET}), and its work {times.seconds:.1f} times."
    )
    print(f"Ten times the versions take {size_ratio:.1f} times the space.")


def _compare(what: str, few: list[str], many: list[str]) -> Cost:
    small, large = _cost(few), _cost(many)
    ratio = Cost(*(more / less for less, more in zip(small, large, strict=True)))
    for label, cost in ((f"{len(few):,} {what}", small), (f"{len(many):,} {what}", large), ("ratio", ratio)):
        print(f"{label:24}" + "".join(f"{figure:9.2f}" for figure in cost))
    return ratio


def _cost(names: list[str]) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        ladder = Path(folder, "ladder.yaml")
        ladder.write_text(f"format: {{kind: gauntlet, against: [{_OPPONENT}]}}\ngames: {GAMES}\n")
        _fill(ladder, names)
        costs = [_write_site(ladder, Path(folder, f"site{number}")) for number in range(REPEATS)]
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def _write_site(ladder: Path, site: Path) -> Cost:
    began, used = time.perf_counter(), time.process_time()
    with Store.for_reading(ladder) as store:
        write_folder(site, site_files(load_ladder(ladder), store))
    seconds, cpu = time.perf_counter() - began, time.process_time() - used
    began = time.perf_counter()
    subprocess.run([*ARENA, "site", f"{site}-again"], cwd=ladder.parent, check=True, capture_output=True)
    return Cost(
        time.perf_counter() - began, seconds, cpu, sum(file.stat().st_size for file in site.iterdir()) / 1e6
    )


def _fill(ladder: Path, names: list[str]) -> None:
    """A name that comes again is a new version. Every match holds the same real games."""
    records = [stored_record(number) for number in range(GAMES)]
    with Store.for_writing(ladder) as store, store.transaction():
        season = store.seasons.begin(load_ladder(ladder).settings, None)
        store.entries.submit(_OPPONENT, Package.of({"bot.py": b""}))
        for at, name in enumerate(names):
            number = store.entries.submit(name, Package.of({"bot.py": b"# %d" % at}))[0]
            key = MatchKey((Version(name, number), Version(_OPPONENT)))
            store.games.add(store.matches.begin(season, key), records)

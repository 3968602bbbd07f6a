"""How long each web page takes with a million stored games.

The ladder is a round robin of 46 bots with 1,000 games a match. A real server answers over loopback, and
each request waits until the standings that it keeps have expired, so that none is answered from memory.
The variables BOTS and GAMES give the ladder another shape.
"""

import itertools
import os
import statistics
import tempfile
import threading
import time
import urllib.request
from pathlib import Path

from arena.bots.package import Package
from arena.config.ladder import load_ladder
from arena.record.game import Fault, Record
from arena.record.identity import MatchKey, Version, game_id
from arena.record.keys import seating
from arena.record.packing import pack_events
from arena.report.games import PAGE_SIZE
from arena.store.store import Store, store_path
from arena.web.folder import write_folder
from arena.web.reading import FRESH_FOR
from arena.web.server import Server
from arena.web.site import site_files
from arena_sdk import Rules
from benchmarks._games import play

BOTS = int(os.environ.get("BOTS", "46"))
GAMES = int(os.environ.get("GAMES", "1000"))
REQUESTS = 3
TARGET = 0.5
_DISTINCT_GAMES = 1000


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        ladder = Path(folder, "ladder.yaml")
        ladder.write_text(f"games: {GAMES}\n")
        total, last_game = _fill(ladder)
        print(f"{total:,} games of {BOTS} bots, in {store_path(ladder).stat().st_size / 2**20:,.0f} MiB")
        slowest = _time_pages(ladder, _paths(total, last_game))
        print(f"The slowest answer took {slowest * 1000:,.0f} ms; the target is {TARGET * 1000:.0f} ms.")

        began = time.perf_counter()
        with Store.for_reading(ladder) as store:
            files = write_folder(Path(folder, "site"), site_files(load_ladder(ladder), store))
        print(f"The static site's {files} files took {time.perf_counter() - began:.1f} s.")


def _paths(total: int, last_game: str) -> list[str]:
    shared = ["/bots/bot0", "/games", f"/games?page={total // PAGE_SIZE}", "/games?fault=1"]
    shared += ["/games?bot=bot1&lost=1", "/games?bot=bot1&against=bot2", f"/games/{last_game}"]
    json = ["/standings", "/highlights", "/bots/bot0", "/games?fault=1&limit=1000", f"/games/{last_game}"]
    return ["/", "/head-to-head", "/stages", *shared, *(f"/api{path}" for path in json)]


def _time_pages(ladder: Path, paths: list[str]) -> float:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def seconds_for(address: str) -> tuple[float, float]:
        """On the clock, and of the processor. The latter is what to go by on a busy machine."""
        time.sleep(FRESH_FOR)
        began, used = time.perf_counter(), time.process_time()
        with direct.open(address) as response:
            response.read()
        return time.perf_counter() - began, time.process_time() - used

    slowest = 0.0
    with Server(ladder, "127.0.0.1", 0) as server:
        thread = threading.Thread(target=server.run, daemon=True)
        thread.start()
        print(f"{f'ms, of {REQUESTS} requests':36}{'median':>9}{'slowest':>9}{'most CPU':>9}")
        for path in paths:
            times, cpu = zip(*(seconds_for(server.address + path[1:]) for _ in range(REQUESTS)), strict=True)
            figures = (statistics.median(times), max(times), max(cpu))
            print(f"{path:36}" + "".join(f"{seconds * 1000:9,.0f}" for seconds in figures))
            slowest = max(slowest, *times)
        server.stop()
        thread.join()
    return slowest


def _fill(ladder: Path) -> tuple[int, str]:
    """Every match holds the same real games over again, and one in a hundred is marked with a fault."""
    distinct = [stored_record(number) for number in range(min(GAMES, _DISTINCT_GAMES))]
    records = [distinct[number % len(distinct)]._replace(number=number) for number in range(GAMES)]
    bots = sorted(Version(f"bot{at}") for at in range(BOTS))
    with Store.for_writing(ladder) as store, store.transaction():
        for bot in bots:
            store.entries.submit(bot.name, Package.of({"bot.py": b""}))
        season = store.seasons.begin(load_ladder(ladder).settings, None)
        matches = [
            store.games.add(store.matches.begin(season, MatchKey(pair)), records)
            for pair in itertools.combinations(bots, 2)
        ]
    return len(matches) * GAMES, game_id(matches[-1].tag, GAMES - 1)


def stored_record(number: int) -> Record:
    state = play(["tactician", "random"], Rules(), "pages", number)
    assert state.places is not None
    luck = number * 7919 % 4000 - 2000
    return Record(
        number=number,
        seating=seating(number, 2),
        places=state.places,
        winner=state.winner,
        scores=state.scores,
        turns=state.turns,
        decisions=(20, 20),
        thinking=(2000, 2000),
        slowest=(300, 300),
        luck=(luck, -luck),
        sandbox="docker",
        events=pack_events(state.log),
        faults=(Fault(0, "timeout", 1, 0, "no answer in time"),) * (number % 100 == 0),
    )

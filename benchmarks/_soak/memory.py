"""Watches the memory of the run's process and of one worker, while large bots are resubmitted."""

import time
from random import Random

from arena.sandbox import procfs
from benchmarks._soak.kills import Killer
from benchmarks._soak.league import League
from benchmarks._soak.tasks import Task, sleep, wait_for

MIB = 2**20
ALLOWED_GROWTH = 32 * MIB

_HEAVY = ("Walrus", "Bison", "Moose")
_DATA = 8 * MIB
_ROUND_SECONDS = 20
_WARM_UP_ROUNDS = 2
_FEWEST_ROUNDS = _WARM_UP_ROUNDS + 4  # so that keeping the archives would exceed the allowance twice over
SHORTEST_WATCH = _FEWEST_ROUNDS * _ROUND_SECONDS


class MemoryWatch:
    """Each round replaces every heavy bot. Its reading is its lowest, since a build takes memory briefly."""

    def __init__(self, league: League, killer: Killer, rng: Random) -> None:
        self._league = league
        self._killer = killer
        self._rng = rng
        self._readings: dict[str, list[int]] = {"the command": [], "a worker": []}

    def watch(self, seconds: float) -> Task:
        league, began = self._league, time.monotonic()
        yield from sleep(1)  # A worker that has just been killed must not be the one to watch.
        if not (workers := (yield from wait_for(league.workers))):
            return
        self._killer.spared = workers[0]
        watched = dict(zip(self._readings, (league.run.process.pid, workers[0]), strict=True))
        rounds = max(1, round(seconds / _ROUND_SECONDS))
        for number in range(1, rounds + 1):
            lowest = {name: procfs.resident([process]) for name, process in watched.items()}
            for _ in self._round(until=began + seconds * number / rounds):
                lowest = {name: min(lowest[name], procfs.resident([each])) for name, each in watched.items()}
                yield
            for name, reading in lowest.items():
                self._readings[name].append(reading)
            league.say(
                "memory: " + ", ".join(f"{name} {size / MIB:.0f} MiB" for name, size in lowest.items())
            )

    def summary(self) -> str:
        spans = {name: each[_WARM_UP_ROUNDS:] or [0] for name, each in self._readings.items()}
        sizes = (f"{name} {each[0] / MIB:.0f} to {each[-1] / MIB:.0f} MiB" for name, each in spans.items())
        arrived = (len(spans["a worker"]) - 1) * len(_HEAVY) * _DATA
        return (
            f"{', '.join(sizes)}, while {arrived // MIB} MiB of bots arrived; "
            f"each may grow by {ALLOWED_GROWTH // MIB} MiB"
        )

    def problems(self) -> list[str]:
        found = []
        for name, readings in self._readings.items():
            if not (readings and all(readings)):
                found.append(f"{name} did not last to the end, so it could not be measured")
            elif (growth := readings[-1] - readings[_WARM_UP_ROUNDS]) > ALLOWED_GROWTH:
                found.append(f"{name} grew by {growth / MIB:.0f} MiB")
        return found

    def _round(self, until: float) -> Task:
        bots = [self._league.write_bot(name) for name in _HEAVY]
        for bot in bots:
            (bot / "weights.bin").write_bytes(self._rng.randbytes(_DATA))
        versions = yield from self._league.submit(*bots, check=False)
        yield from self._league.await_games(versions)
        yield from sleep(until - time.monotonic())

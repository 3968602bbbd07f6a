"""Kills the run, its workers and its containers."""

import os
import signal
import time
from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import suppress
from random import Random

from docker.errors import APIError

from arena.sandbox import procfs
from benchmarks._soak.league import League
from benchmarks._soak.machine import Machine
from benchmarks._soak.tasks import PATIENCE, Task, sleep, wait_for

_RUN = {f"{each.name} of the run": each for each in (signal.SIGKILL, signal.SIGTERM, signal.SIGHUP)}
_WORKER, _KILL, _REMOVE = "SIGKILL of a worker", "docker kill", "docker rm -f"
SPARING_THE_RUN = (_WORKER, _KILL, _REMOVE)
ALL = (*_RUN, *SPARING_THE_RUN, *SPARING_THE_RUN)

_START_UP_SECONDS = 4.0
_NEWEST = 16

Attempt = Generator[None, None, str | None]
"""Returns what it killed, or None if there was nothing to kill."""


class Killer:
    def __init__(self, league: League, machine: Machine, rng: Random) -> None:
        self._league = league
        self._machine = machine
        self._rng = rng
        self.done: Counter[str] = Counter()
        self.spared: int | None = None
        """A worker that is left alone."""

    def kill(self, kinds: Sequence[str], times: int, seconds: float) -> Task:
        """Half of the run's deaths bring the next kill forward, into the start of the new run."""
        rng, began = self._rng, time.monotonic()
        # Dealt from shuffled decks, so that even a short trial has most kinds.
        deck = [kind for _ in range(times) for kind in rng.sample(kinds, len(kinds))]
        early = False
        for kind, moment in zip(deck, sorted(rng.uniform(0, seconds) for _ in range(times)), strict=False):
            soon, aim = rng.uniform(0, _START_UP_SECONDS), Random(rng.random())
            yield from sleep(soon if early else began + moment - time.monotonic())
            early = kind in _RUN and rng.random() < 0.5
            deadline = time.monotonic() + PATIENCE
            while not (victim := (yield from self._attempt(kind, aim))):
                if time.monotonic() > deadline:
                    return
                yield from sleep(0.2)
            self.done[kind] += 1
            self._league.say(f"kill {self.done.total()}: {kind}, {victim}")

    def _attempt(self, kind: str, aim: Random) -> Attempt:
        self._league.ledger.look()  # so that the very last games before a kill are among those seen
        if kind in _RUN:
            return (yield from self._end_run(_RUN[kind]))
        if kind == _WORKER:
            return self._kill_worker(aim)
        return (yield from self._kill_container(kind, aim))

    def _end_run(self, number: signal.Signals) -> Attempt:
        run = self._league.run
        if run.has_ended():
            return None
        yield from self._league.end_run(number)
        self._league.start_run()
        return f"process {run.process.pid}, which ended with {run.process.returncode}"

    def _kill_worker(self, aim: Random) -> str | None:
        if workers := [each for each in self._league.workers() if each != self.spared]:
            with suppress(ProcessLookupError):
                os.kill(worker := aim.choice(workers), signal.SIGKILL)
                return f"process {worker}"
        return None

    def _kill_container(self, kind: str, aim: Random) -> Attempt:
        """Most containers are idle, so two kills in three look for one that is not."""
        which = aim.choice(("starting", "busy", "any"))
        running = self._running()
        if which == "starting":
            known = set(running)
            running = yield from wait_for(lambda: [new for new in self._running() if new not in known], 3)
        elif which == "busy":
            running = yield from self._busiest(running[:_NEWEST])
        if running:
            container, docker = aim.choice(running), self._machine.docker
            with suppress(APIError):  # It has ended meanwhile.
                if kind == _KILL:
                    docker.kill(container)
                else:
                    docker.remove_container(container, force=True)
                return f"container {container[:12]} ({which})"
        return None

    def _running(self) -> list[str]:
        return self._machine.running_containers(self._league.run_temp)

    def _busiest(self, containers: list[str]) -> Generator[None, None, list[str]]:
        threads = {}
        for container in containers:
            with suppress(APIError):
                below = procfs.descendants(self._machine.docker.inspect_container(container)["State"]["Pid"])
                threads[container] = [thread for each in below.values() for thread in each]
        before = {container: _cpu_seconds(each) for container, each in threads.items()}
        yield
        return sorted(threads, key=lambda each: before[each] - _cpu_seconds(threads[each]))[:1]


def _cpu_seconds(threads: list[int]) -> float:
    return (procfs.ThreadTimes().update(threads) or (0.0, 0.0))[0]

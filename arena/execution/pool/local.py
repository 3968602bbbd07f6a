"""A pool of worker processes on this machine."""

from __future__ import annotations

import itertools
import math
import os
import subprocess
import sys
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import wait
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from arena.errors import MachineError
from arena.execution.pool.interface import Reply
from arena.system.children import start_with_channel

if TYPE_CHECKING:
    from arena.bots.package import Package
    from arena.execution.block import Block

# -P: a file in the current folder, such as an entrant's random.py, must not be imported.
_WORKER = (sys.executable, "-P", "-m", "arena.execution.pool.worker_process")
_STARTED_EARLY = 4  # the rest start with their first block, so a short match on a big machine stays cheap
_CLEAN_UP_SECONDS = 60
_SIGKILL = 9
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def usable_cores(quota_file: Path = Path("/sys/fs/cgroup/cpu.max")) -> int:
    """The cores that this process may run on, or its CPU quota if that is less."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    try:
        quota, period = map(int, quota_file.read_text().split())
    except (OSError, ValueError):
        return cores
    return min(cores, math.ceil(quota / period))


class WorkerProcess:
    """The parent's end of `worker_process`, which lasts only as long as this end stays open."""

    def __init__(self, share: int) -> None:
        """`share` is the number of workers among which this machine's memory is divided."""
        # Ctrl-C reaches only the parent, which ends the workers in order.
        self._process, self.connection = start_with_channel([*_WORKER, str(share)], os.environ | _ONE_THREAD)
        self._unanswered: deque[int] = deque()
        self._numbers: WeakKeyDictionary[Package, int] = WeakKeyDictionary()
        self._sent = itertools.count()
        self._theirs: set[int] = set()

    def send(self, ticket: int, block: Block) -> None:
        """A package travels once, and is then named by a number. The worker keeps it as long as we do."""
        new = {}
        for package in block.lineup:
            if package not in self._numbers:
                new[self._numbers.setdefault(package, next(self._sent))] = package
        lineup = [self._numbers[package] for package in block.lineup]
        kept = {*lineup, *self._numbers.values()}
        gone, self._theirs = self._theirs - kept, kept
        self._unanswered.append(ticket)
        with suppress(OSError):  # `receive` finds that the worker is dead
            self.connection.send((new, gone, lineup, replace(block, lineup=())))

    def receive(self) -> list[Reply]:
        """Wait for the next reply. If the worker has died, all its blocks fail and this end is closed."""
        try:
            outcome = self.connection.recv()
        except (EOFError, OSError):
            self.hang_up()
            error = MachineError(f"a worker process {_cause(self.join())}")
            return [Reply(ticket, error) for ticket in self._unanswered]
        return [Reply(self._unanswered.popleft(), outcome)]

    def hang_up(self) -> None:
        self.connection.close()
        if not self._theirs:  # it has no sandboxes to end, and may still be importing
            self._process.terminate()

    def join(self) -> int:
        """Wait until the worker has ended its sandboxes, and return its exit code."""
        try:
            return self._process.wait(_CLEAN_UP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            return self._process.wait()


def _cause(exit_code: int) -> str:
    if exit_code >= 0:
        return f"ended with code {exit_code}"
    hint = ", perhaps for lack of memory" if exit_code == -_SIGKILL else ""
    return f"was killed by signal {-exit_code}{hint}"


class LocalPool:
    """A worker that dies is replaced when it is next sent a block."""

    def __init__(self, workers: int) -> None:
        self._names = [f"worker {number + 1}" for number in range(workers)]
        self._running = {name: WorkerProcess(workers) for name in self._names[:_STARTED_EARLY]}

    def workers(self) -> Sequence[str]:
        return self._names

    def send(self, worker: str, ticket: int, block: Block) -> None:
        if worker not in self._running:
            self._running[worker] = WorkerProcess(len(self._names))
        self._running[worker].send(ticket, block)

    def receive(self, timeout: float) -> list[Reply]:
        ready = wait([process.connection for process in self._running.values()], timeout)
        replies: list[Reply] = []
        for name, process in list(self._running.items()):
            if process.connection in ready:
                replies += process.receive()
                if process.connection.closed:
                    del self._running[name]
        return replies

    def close(self) -> None:
        for process in self._running.values():
            process.hang_up()
        while self._running:
            self._running.popitem()[1].join()

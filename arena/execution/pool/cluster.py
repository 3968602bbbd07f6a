"""A pool on an existing Dask cluster. Each thread of each Dask worker counts as one worker."""

import math
import pickle
import secrets
import time
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass, field, replace
from queue import Empty, SimpleQueue
from typing import Any

from arena.bots.package import Package
from arena.errors import ArenaError, MachineError
from arena.execution.block import Block, BlockResult
from arena.execution.pool.cluster_task import end, play
from arena.execution.pool.interface import Reply
from arena.execution.pool.scheduler import Scheduler
from arena.text import Notify

_FIRST_WORKER_SECONDS = 10.0
_RETURN_SECONDS = 60.0  # how long a run waits for new workers after it has lost all
_REFRESH_SECONDS = 1.0
_SHUTDOWN_SECONDS = 10.0
_MOST_HELD_BYTES = 256 * 2**20
_MOST_HELD_PACKAGES = 1000


@dataclass
class _Host:
    """A Dask worker, with a slot for each of its threads, and the packages that it holds."""

    slots: list[str]
    packages: dict[Package, Any] = field(default_factory=dict)
    """The least recently used first. Dask frees one when its future is dropped and no task needs it."""

    def hold(self, package: Package, future: Any) -> None:
        self.packages[package] = future
        size = sum(len(each.archive) for each in self.packages)
        while size > _MOST_HELD_BYTES or len(self.packages) > _MOST_HELD_PACKAGES:
            oldest = next(iter(self.packages))
            size -= len(oldest.archive)
            del self.packages[oldest]


@dataclass
class _Task:
    slot: str
    address: str
    block: Block
    future: Any = None


class ClusterPool:
    """Workers may join and leave at any time. One that has another uno-arena or Python is left out."""

    def __init__(self, address: str, notify: Notify) -> None:
        self._notify = notify
        self._run = secrets.token_hex(6)
        self._hosts: dict[str, _Host] = {}
        self._left_out: set[str] = set()
        self._tasks: dict[int, _Task] = {}
        self._queues: defaultdict[str, list[int]] = defaultdict(list)
        self._ended: SimpleQueue[int] = SimpleQueue()
        self._refreshed_at = self._had_hosts_at = time.monotonic()
        self._scheduler = Scheduler(address)
        try:
            self._scheduler.check_version()
            self._await_workers()
        except BaseException:
            self._scheduler.close()
            raise

    def workers(self) -> Sequence[str]:
        return [slot for host in self._hosts.values() for slot in host.slots]

    def send(self, worker: str, ticket: int, block: Block) -> None:
        self._tasks[ticket] = _Task(worker, worker.rpartition(" ")[2], block)
        self._queues[worker].append(ticket)
        if len(self._queues[worker]) == 1:
            self._submit(ticket)

    def receive(self, timeout: float) -> list[Reply]:
        tickets = []
        with suppress(Empty):
            tickets.append(self._ended.get(timeout=timeout))
            while True:
                tickets.append(self._ended.get_nowait())
        if time.monotonic() > self._refreshed_at + _REFRESH_SECONDS:
            self._refresh_hosts()
            tickets += [ticket for ticket, task in self._tasks.items() if task.address not in self._hosts]
        if not self._hosts and time.monotonic() > self._had_hosts_at + _RETURN_SECONDS:
            raise self._no_workers()
        # Dask may report a task twice, and only the first report finds its ticket.
        ended = {ticket: self._retire(ticket) for ticket in tickets if ticket in self._tasks}
        return [Reply(ticket, self._outcome(task)) for ticket, task in ended.items()]

    def close(self) -> None:
        """Sandboxes that are not ended now, such as those still playing, end when they time out."""
        if not self._tasks:
            with suppress(Exception):
                self._scheduler.ask(self._end_sandboxes)
        self._scheduler.close()

    def _end_sandboxes(self, client: Any) -> None:
        endings = [
            client.submit(end, *host.slots, workers=[address], pure=False, priority=1)
            for address, host in self._hosts.items()
        ]
        for ending in endings:
            ending.result(_SHUTDOWN_SECONDS)

    def _submit(self, ticket: int) -> None:
        """Dask is given one block of a slot at a time, so that each finds the slot's warm sandboxes free."""
        task = self._tasks[ticket]
        try:
            lineup = [self._deliver(package, task.address) for package in task.block.lineup]
            arguments = task.slot, pickle.dumps(replace(task.block, lineup=())), *lineup
            options = {"key": f"arena-{self._run}-{ticket}", "workers": [task.address], "pure": False}
            task.future = self._scheduler.ask(lambda client: client.submit(play, *arguments, **options))
        except (MachineError, KeyError):  # Dask raises KeyError for a worker that has left
            self._refreshed_at = -math.inf  # a refresh shows whether the worker or the scheduler is gone
            self._ended.put(ticket)
        else:
            task.future.add_done_callback(lambda _: self._ended.put(ticket))

    def _retire(self, ticket: int) -> _Task:
        task = self._tasks.pop(ticket)
        queue = self._queues[task.slot]
        queue.remove(ticket)
        if queue and task.address in self._hosts:
            self._submit(queue[0])
        return task

    def _deliver(self, package: Package, address: str) -> Any:
        host = self._hosts[address]
        if package in host.packages:
            future = host.packages[package] = host.packages.pop(package)  # now the most recently used
            return future
        future = self._scheduler.ask(
            lambda client: client.scatter(package, workers=[address], direct=False, hash=False, timeout=2)
        )
        host.hold(package, future)
        return future

    def _outcome(self, task: _Task) -> BlockResult | ArenaError:
        reason = "it left the cluster"
        try:
            if task.future and task.future.done():
                outcome: BlockResult | ArenaError = pickle.loads(task.future.result(_RETURN_SECONDS))
                if not isinstance(outcome, MachineError):
                    return outcome
                return MachineError(f"on {task.address}: {outcome}")
        except Exception as error:  # Dask passes on whatever went wrong anywhere in the cluster
            reason = reason if isinstance(error, CancelledError) else f"{type(error).__name__}: {error}"
        if host := self._hosts.get(task.address):  # it may have restarted, and lost all that it held
            self._hosts[task.address] = _Host(host.slots)
        return MachineError(f"the Dask worker {task.address} did not finish its block: {reason}")

    def _await_workers(self) -> None:
        deadline = time.monotonic() + _FIRST_WORKER_SECONDS
        self._refresh_hosts()
        while not self._hosts:
            if self._left_out or time.monotonic() > deadline:
                raise self._no_workers()
            time.sleep(0.2)
            self._refresh_hosts()

    def _refresh_hosts(self) -> None:
        threads = self._scheduler.threads()
        self._hosts = {address: host for address, host in self._hosts.items() if address in threads}
        new = sorted(threads.keys() - self._hosts.keys() - self._left_out)
        for address, problem in self._scheduler.problems(new).items() if new else ():
            if problem:
                self._left_out.add(address)
                self._notify(f"The Dask worker {address} is left out: it {problem}")
            else:
                self._hosts[address] = _Host([f"{self._run} {n} {address}" for n in range(threads[address])])
        self._refreshed_at = time.monotonic()
        if self._hosts:
            self._had_hosts_at = self._refreshed_at

    def _no_workers(self) -> MachineError:
        address = self._scheduler.address
        return MachineError(
            f"the Dask scheduler at {address} has no workers{' of this version' if self._left_out else ''}. "
            f"Start one on each machine with: dask worker {address}"
        )

"""A pool on an existing Dask cluster. Each thread of each Dask worker counts as one worker."""

import logging
import pickle
import re
import secrets
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from importlib import metadata
from queue import Empty, SimpleQueue
from typing import Any

import distributed

from arena.bots.package import Package
from arena.errors import ArenaError, InputError, MachineError
from arena.ladder.pool import Notify, Reply, cluster_task
from arena.worker.block import Block, BlockResult

ANSWER_SECONDS = 10.0
"""How long the scheduler has to answer, and at first to show a worker."""
_RETURN_SECONDS = 60.0  # how long a run waits for new workers after it has lost all
_CENSUS_SECONDS = 1.0
_DISTRIBUTION = "uno-arena"
_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[0-9a-f:]+\]):(?P<port>\d{1,5})")


@dataclass
class _Host:
    """A Dask worker, with a slot for each of its threads, and the packages that it holds."""

    slots: list[str]
    packages: dict[Package, Any] = field(default_factory=dict)


@dataclass
class _Task:
    slot: str
    address: str
    block: Block
    future: Any = None


class ClusterPool:
    """Workers may join and leave at any time. One that has another version of uno-arena is left out."""

    def __init__(self, address: str, notify: Notify) -> None:
        self._address = _checked(address)
        self._notify = notify
        self._run = secrets.token_hex(6)
        self._hosts: dict[str, _Host] = {}
        self._left_out: set[str] = set()
        self._tasks: dict[int, _Task] = {}
        self._queues: defaultdict[str, list[int]] = defaultdict(list)
        self._ended: SimpleQueue[int] = SimpleQueue()
        self._counted = self._staffed = time.monotonic()
        self._client = _connect(self._address)
        try:
            self._await_workers()
        except BaseException:
            self.close()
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
        if time.monotonic() > self._counted + _CENSUS_SECONDS:
            self._take_census()
            tickets += [ticket for ticket, task in self._tasks.items() if task.address not in self._hosts]
        if not self._hosts and time.monotonic() > self._staffed + _RETURN_SECONDS:
            raise self._no_workers()
        # Dask may report a task twice, and only the first report finds its ticket.
        ended = {ticket: self._retire(ticket) for ticket in tickets if ticket in self._tasks}
        return [Reply(ticket, self._outcome(task)) for ticket, task in ended.items()]

    def close(self) -> None:
        with suppress(Exception):  # whatever is not ended now, ends when its loan runs out
            tasks = [
                self._client.submit(cluster_task.end, *host.slots, workers=[address], pure=False, priority=1)
                for address, host in self._hosts.items()
                if not self._tasks
            ]
            distributed.wait(tasks, ANSWER_SECONDS)
        with suppress(Exception):
            self._client.close(timeout=2)

    def _submit(self, ticket: int) -> None:
        """Dask is given one block of a slot at a time, so that each finds the slot's warm sandboxes free."""
        task = self._tasks[ticket]
        try:
            lineup = [self._deliver(package, task.address) for package in task.block.lineup]
            task.future = self._client.submit(
                cluster_task.play,
                *(task.slot, pickle.dumps(replace(task.block, lineup=())), *lineup),
                key=f"arena-{self._run}-{ticket}",
                workers=[task.address],
                pure=False,
            )
        except (OSError, CancelledError, distributed.client.ClosedClientError):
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
        held = self._hosts[address].packages
        if package not in held:
            held[package] = self._client.scatter(
                package, workers=[address], direct=False, hash=False, timeout=2
            )
        return held[package]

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
        with self._talking():
            if problem := _mismatch(self._scheduler_version()):
                raise MachineError(f"the Dask scheduler at {self._address} {problem}")
        deadline = time.monotonic() + ANSWER_SECONDS
        self._take_census()
        while not self._hosts:
            if self._left_out or time.monotonic() > deadline:
                raise self._no_workers()
            time.sleep(0.2)
            self._take_census()

    def _scheduler_version(self) -> object:
        try:
            return self._client.run_on_scheduler(metadata.version, _DISTRIBUTION)
        except metadata.PackageNotFoundError as error:
            return error

    def _worker_versions(self, addresses: list[str]) -> dict[str, object]:
        return dict(self._client.run(metadata.version, _DISTRIBUTION, workers=addresses, on_error="return"))

    def _take_census(self) -> None:
        with self._talking():
            threads = self._client.nthreads(callback_timeout=_RETURN_SECONDS)
            new = sorted(threads.keys() - self._hosts.keys() - self._left_out)
            versions = self._worker_versions(new) if new else {}
        self._hosts = {address: host for address, host in self._hosts.items() if address in threads}
        for address in new:
            if isinstance(versions.get(address, OSError()), OSError):
                continue  # it is leaving already, or the next census will reach it
            if problem := _mismatch(versions[address]):
                self._left_out.add(address)
                self._notify(f"The Dask worker {address} is left out: it {problem}")
            else:
                self._hosts[address] = _Host([f"{self._run} {n} {address}" for n in range(threads[address])])
        self._counted = time.monotonic()
        if self._hosts:
            self._staffed = self._counted

    def _no_workers(self) -> MachineError:
        return MachineError(
            f"the Dask scheduler at {self._address} has no workers{' that fit' if self._left_out else ''}. "
            f"Start one on each machine with: dask worker {self._address}"
        )

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            if self._client.status != "running":
                raise ConnectionError
            yield
        except (OSError, CancelledError) as error:
            raise MachineError(
                f"the Dask scheduler at {self._address} has stopped answering. Start it, and run this again."
            ) from error


def _checked(address: str) -> str:
    found = _ADDRESS.fullmatch(address.strip().lower().rstrip("/"))
    if not found or not 0 < int(found["port"]) < 2**16:
        raise InputError(
            f'--cluster: "{address[:80]}" is no address. Write tcp://HOST:8786 or tls://HOST:8786, '
            "as `dask scheduler` prints it."
        )
    return found[0] if found[1] else f"tcp://{found[0]}"


def _connect(address: str) -> Any:
    for library in ("distributed", "tornado"):  # they log with tracebacks what we put into one message
        logging.getLogger(library).setLevel(logging.CRITICAL + 1)
    security = _tls() if address.startswith("tls:") else None
    try:
        return distributed.Client(address, timeout=ANSWER_SECONDS, set_as_default=False, security=security)
    except Exception as error:  # Dask raises OSError, TypeError or RuntimeError, by how far it came
        raise MachineError(
            f"no Dask scheduler answers at {address} ({error.__cause__ or error}). Check that "
            "`dask scheduler` runs there, and that both sides use TLS with the same CA, or neither does."
        ) from error


def _tls() -> Any:
    advice = (
        "Name the files in DASK_DISTRIBUTED__COMM__TLS__CA_FILE, DASK_DISTRIBUTED__COMM__TLS__CLIENT__CERT "
        "and DASK_DISTRIBUTED__COMM__TLS__CLIENT__KEY, or in Dask's configuration."
    )
    security = distributed.Security()
    try:
        context = security.get_connection_args("client")["ssl_context"]
    except OSError as error:
        raise InputError(f"--cluster: a TLS file cannot be used ({error}). {advice}") from error
    if context is None:
        raise InputError(f"--cluster: a tls:// address needs a certificate. {advice}")
    return security


def _mismatch(theirs: object) -> str | None:
    ours = metadata.version(_DISTRIBUTION)
    if theirs == ours:
        return None
    has = f"uno-arena {theirs}" if isinstance(theirs, str) else "no uno-arena"
    return f"has {has}, and this machine has {ours}. Install the same version there."

"""The default pool, which has a worker for each core that the bots can use."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from arena.errors import MachineError
from arena.execution.pool.interface import Pool, Reply

if TYPE_CHECKING:
    from arena.execution.block import Block


def cores_for_containers(cores: int) -> int:
    """At most `cores`. Docker has fewer where it runs in a virtual machine, as on a Mac."""
    from arena.sandbox.docker.daemon import connect, describe_daemon

    try:
        with connect() as api:
            return min(cores, describe_daemon(api).cores or cores)
    except MachineError:  # The first block will say so.
        return cores


class FittedPool:
    """It starts before the sandbox is chosen, so it is sized for this machine at first."""

    def __init__(self, start: Callable[[int], Pool], workers: int) -> None:
        self._start = start
        self._pool = start(workers)
        self._size = workers
        self._settled = workers == 1

    def fit_to_docker(self) -> None:
        """It has no effect once a block has been sent."""
        if not self._settled and (cores := cores_for_containers(self._size)) < self._size:
            self._pool.close()  # Each worker was told its share of the memory.
            self._pool = self._start(cores)
        self._settled = True

    def workers(self) -> Sequence[str]:
        return self._pool.workers()

    def send(self, worker: str, ticket: int, block: Block) -> None:
        self._settled = True
        self._pool.send(worker, ticket, block)

    def receive(self, timeout: float) -> list[Reply]:
        return self._pool.receive(timeout)

    def close(self) -> None:
        self._pool.close()


def expect_containers(pool: Pool) -> None:
    """A cluster, or a number of workers that the user chose, stays as it is."""
    if isinstance(pool, FittedPool):
        pool.fit_to_docker()

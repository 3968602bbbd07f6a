"""Where blocks are played: this process, worker processes, or a cluster, behind one interface.

A command opens its pool early, so that the workers start while it loads the rest of itself. That is why
this module imports nothing heavy.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, closing
from typing import TYPE_CHECKING, NamedTuple, Protocol

from arena.errors import ArenaError, InputError

if TYPE_CHECKING:
    from arena.worker.block import Block, BlockResult

Notify = Callable[[str], None]
"""Tells the user something while the games go on."""


class Reply(NamedTuple):
    ticket: int
    outcome: BlockResult | ArenaError


class Pool(Protocol):
    """Each block that is sent gets one reply. A worker plays its blocks one at a time, in the order sent."""

    def workers(self) -> Sequence[str]:
        """The names of the workers that take blocks now."""

    def send(self, worker: str, ticket: int, block: Block) -> None: ...

    def receive(self, timeout: float) -> list[Reply]:
        """The replies so far, waiting up to `timeout` seconds for the first."""

    def close(self) -> None:
        """Drop the blocks in play, and end the workers' sandboxes."""


def open_pool(
    workers: int | None, cluster: str | None, notify: Notify, most_blocks: int | None = None
) -> AbstractContextManager[Pool]:
    """The pool that `--workers` and `--cluster` ask for. A local one has no more workers than blocks."""
    if cluster is None:
        from arena.ladder.pool.local import LocalPool, usable_cores

        workers = workers or usable_cores()
        return closing(LocalPool(min(workers, most_blocks or workers)))
    if workers is not None:
        raise InputError("--workers counts processes on this machine. Leave it out with --cluster.")
    try:
        from arena.ladder.pool.cluster import ClusterPool
    except ModuleNotFoundError as error:
        raise InputError(
            f"--cluster needs Dask, and `{error.name}` is not installed. "
            "In uno-arena's checkout, run: pip install '.[cluster]'"
        ) from error
    return closing(ClusterPool(cluster, notify))

"""Where blocks are played: this process, worker processes, or a cluster, behind one interface.

A use case opens its pool first, so that the workers start while the rest is imported. That is why
this module imports nothing heavy.
"""

from contextlib import AbstractContextManager, closing

from arena.errors import BadArgument
from arena.execution.pool.fitted import FittedPool
from arena.execution.pool.interface import Pool
from arena.execution.pool.local import LocalPool, usable_cores
from arena.system.children import MOST_CHANNELS
from arena.text import Notify


def open_pool(
    workers: int | None, cluster: str | None, notify: Notify, most_blocks: int | None = None
) -> AbstractContextManager[Pool]:
    """A local pool has no more workers than blocks."""
    if cluster is None:
        size = workers or usable_cores()
        size = min(size, most_blocks or size, MOST_CHANNELS)
        return closing(LocalPool(size) if workers else FittedPool(LocalPool, size))
    if workers is not None:
        raise BadArgument("workers counts processes on this machine. Leave it out for a cluster.")
    try:
        from arena.execution.pool.cluster import ClusterPool
    except ModuleNotFoundError as error:
        raise BadArgument(
            f"cluster needs Dask, and `{error.name}` is not installed. "
            "In uno-arena's checkout, run: pip install '.[cluster]'"
        ) from error
    return closing(ClusterPool(cluster, notify))

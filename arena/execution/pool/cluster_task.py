"""What runs inside a Dask worker: each of its threads hands blocks to a worker process of ours.

Dask does not tell a worker when a client dies. So a process that has had no block for a few seconds
ends, with its sandboxes.
"""

import pickle
import threading
from dataclasses import replace
from typing import NamedTuple

from arena.bots.package import Package
from arena.execution.pool.local import WorkerProcess, usable_cores

_IDLE_SECONDS = 5.0


class _IdleProcess(NamedTuple):
    process: WorkerProcess
    last_block: bytes
    timer: threading.Timer


_lock = threading.Lock()
_idle: dict[str, _IdleProcess] = {}


def play(slot: str, block: bytes, *lineup: Package) -> bytes:
    """Blocks and outcomes are pickled here, because Dask looks into the values that it carries."""
    idle = _take_idle(slot)
    if idle and idle.last_block == block:  # Dask runs this task again, and no bot may see a deal twice
        _stop([idle])
        idle = None
    process = idle.process if idle else WorkerProcess(share=usable_cores())
    process.send(0, replace(pickle.loads(block), lineup=lineup))
    (reply,) = process.receive()
    if not process.connection.closed:
        _keep_idle(slot, _IdleProcess(process, block, threading.Timer(_IDLE_SECONDS, end, [slot])))
    return pickle.dumps(reply.outcome, pickle.HIGHEST_PROTOCOL)


def end(*slots: str) -> None:
    _stop([idle for slot in slots if (idle := _take_idle(slot))])


def _stop(processes: list[_IdleProcess]) -> None:
    for idle in processes:
        idle.process.hang_up()
    for idle in processes:
        idle.process.join()


def _take_idle(slot: str) -> _IdleProcess | None:
    with _lock:
        idle = _idle.pop(slot, None)
    if idle:
        idle.timer.cancel()
    return idle


def _keep_idle(slot: str, idle: _IdleProcess) -> None:
    end(slot)  # there is one only if Dask ran two copies of a task at once
    with _lock:
        _idle[slot] = idle
    idle.timer.daemon = True
    idle.timer.start()

"""What runs inside a Dask worker: each of its threads hands blocks to a worker process of ours.

Dask tells a worker nothing when a client dies. So a process is only lent: once it has had no block for a
few seconds it ends, with its sandboxes.
"""

import pickle
import threading
from dataclasses import replace

from arena.bots.package import Package
from arena.ladder.pool.local import WorkerProcess, usable_cores

_LOAN_SECONDS = 5.0

_lock = threading.Lock()
_idle: dict[str, tuple[WorkerProcess, threading.Timer]] = {}


def play(slot: str, block: bytes, *lineup: Package) -> bytes:
    """Blocks and outcomes are pickled here, because Dask looks into the values that it carries."""
    process = _claim(slot) or WorkerProcess(share=usable_cores())
    process.send(0, replace(pickle.loads(block), lineup=lineup))
    (reply,) = process.receive()
    if not process.connection.closed:
        _park(slot, process)
    return pickle.dumps(reply.outcome, pickle.HIGHEST_PROTOCOL)


def end(*slots: str) -> None:
    processes = [process for slot in slots if (process := _claim(slot))]
    for process in processes:
        process.hang_up()
    for process in processes:
        process.join()


def _claim(slot: str) -> WorkerProcess | None:
    with _lock:
        if slot not in _idle:
            return None
        process, timer = _idle.pop(slot)
    timer.cancel()
    return process


def _park(slot: str, process: WorkerProcess) -> None:
    end(slot)  # there is one only if Dask ran a task twice
    timer = threading.Timer(_LOAN_SECONDS, end, [slot])
    timer.daemon = True
    with _lock:
        _idle[slot] = process, timer
    timer.start()

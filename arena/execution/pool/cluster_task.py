"""What runs inside a Dask worker: each of its threads hands blocks to a worker process of ours.

Dask tells a worker nothing when a client dies. So a process is only lent: once it has had no block for a
few seconds it ends, with its sandboxes.
"""

import pickle
import threading
from dataclasses import replace
from typing import NamedTuple

from arena.bots.package import Package
from arena.execution.pool.local import WorkerProcess, usable_cores

_LOAN_SECONDS = 5.0


class _Loan(NamedTuple):
    process: WorkerProcess
    last_block: bytes
    timer: threading.Timer


_lock = threading.Lock()
_idle: dict[str, _Loan] = {}


def play(slot: str, block: bytes, *lineup: Package) -> bytes:
    """Blocks and outcomes are pickled here, because Dask looks into the values that it carries."""
    loan = _claim(slot)
    if loan and loan.last_block == block:  # Dask runs this task again, and no bot may see a deal twice
        _call_in([loan])
        loan = None
    process = loan.process if loan else WorkerProcess(share=usable_cores())
    process.send(0, replace(pickle.loads(block), lineup=lineup))
    (reply,) = process.receive()
    if not process.connection.closed:
        _park(slot, _Loan(process, block, threading.Timer(_LOAN_SECONDS, end, [slot])))
    return pickle.dumps(reply.outcome, pickle.HIGHEST_PROTOCOL)


def end(*slots: str) -> None:
    _call_in([loan for slot in slots if (loan := _claim(slot))])


def _call_in(loans: list[_Loan]) -> None:
    for loan in loans:
        loan.process.hang_up()
    for loan in loans:
        loan.process.join()


def _claim(slot: str) -> _Loan | None:
    with _lock:
        loan = _idle.pop(slot, None)
    if loan:
        loan.timer.cancel()
    return loan


def _park(slot: str, loan: _Loan) -> None:
    end(slot)  # there is one only if Dask ran two copies of a task at once
    with _lock:
        _idle[slot] = loan
    loan.timer.daemon = True
    loan.timer.start()

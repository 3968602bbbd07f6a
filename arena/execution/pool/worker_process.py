"""The program of a worker process: it plays the blocks that arrive on a channel, until that closes.

One thread reads and one writes, so that neither side ever waits for the other to be ready. The kernel
closes the channel however the parent ends, so even after `kill -9` the worker stops and ends its sandboxes.
"""

import gc
import importlib
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, NoReturn

from arena.errors import ArenaError, MachineError
from arena.system.children import Channel, signal_main_thread

if TYPE_CHECKING:
    from arena.bots.package import Package
    from arena.execution.block import Block, BlockResult

_IDLE_SECONDS = 2.0


def serve(connection: Channel, share: int) -> None:
    inbox: SimpleQueue[bytes] = SimpleQueue()
    outbox: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_read, args=(connection, inbox), daemon=True).start()
    threading.Thread(target=_write, args=(connection, outbox), daemon=True).start()

    from arena.execution.worker.worker import Worker  # slow, and the parent may already be sending

    if inbox.empty():  # The first block will likely need it, and the wait is free.
        importlib.import_module("arena.sandbox.docker.backend")
    # Not sooner: numpy turns an exit during its import into a traceback, and there was nothing to clean up.
    signal.signal(signal.SIGTERM, _on_sigterm)
    gc.freeze()
    gc.set_threshold(50_000)  # Games make many objects and no cycles.
    packages: dict[int, Package] = {}
    with Worker(share=share) as worker:
        while message := _next_message(inbox, worker.rest):
            new, gone, lineup, block = pickle.loads(message)
            packages |= new
            digests = {packages.pop(number).digest for number in gone}
            for digest in digests - {package.digest for package in packages.values()} if gone else ():
                worker.forget(digest)
            block = replace(block, lineup=tuple(packages[number] for number in lineup))
            outbox.put(pickle.dumps(_outcome(worker.play, block), pickle.HIGHEST_PROTOCOL))


def _next_message(inbox: SimpleQueue[bytes], rest: Callable[[], bool]) -> bytes:
    """While a league waits for submissions, its bots are paused, so that the machine is idle."""
    with suppress(Empty):
        return inbox.get(timeout=_IDLE_SECONDS)
    while inbox.empty() and rest():
        pass
    return inbox.get()


def _outcome(play: "Callable[[Block], BlockResult]", block: "Block") -> "BlockResult | ArenaError":
    try:
        return play(block)
    except ArenaError as error:
        return error
    except OSError as error:
        return MachineError(str(error))
    except Exception:
        return ArenaError(
            f"a worker failed because of a bug in uno-arena. Please report it:\n{traceback.format_exc()}"
        )


def _read(connection: Channel, inbox: SimpleQueue[bytes]) -> None:
    with suppress(EOFError, OSError):
        while True:
            inbox.put(connection.recv_bytes())
    signal_main_thread(signal.SIGTERM)
    inbox.put(b"")  # A signal that comes just before the main thread begins to wait does not wake it.


def _write(connection: Channel, outbox: SimpleQueue[bytes]) -> None:
    with suppress(OSError):
        while True:
            connection.send_bytes(outbox.get())


def _on_sigterm(*_: object) -> NoReturn:
    signal.signal(signal.SIGTERM, lambda *_: None)  # a second signal must not cut the clean-up short
    sys.exit()


if __name__ == "__main__":
    serve(Channel(int(sys.argv[2])), share=int(sys.argv[1]))

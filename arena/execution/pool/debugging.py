"""The pool of `arena match --debug`: one game at a time, with the terminal left to the bots."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from arena.execution.block import Block, BlockResult
from arena.execution.pool.inline import InlinePool
from arena.execution.pool.interface import Pool
from arena.execution.worker.worker import Worker
from arena.record.game import Fault
from arena.sandbox.exit_reasons import exited
from arena_sdk.loading import DEBUGGER_QUIT

_QUIT = "bdb.BdbQuit"
"""What pdb raises in the bot when it is told to quit, up to Python 3.13."""


@contextmanager
def debugging_pool() -> Iterator[Pool]:
    with Worker() as worker:
        yield InlinePool(partial(_play_one_game, worker))


def _play_one_game(worker: Worker, block: Block) -> BlockResult:
    """Quitting the debugger ends the match, or the next game would only stop there again."""
    result = worker.play(replace(block, seconds=0.0))
    if any(_is_quit(fault) for record in result.records for fault in record.faults):
        raise KeyboardInterrupt
    return result


def _is_quit(fault: Fault) -> bool:
    return fault.detail.rstrip().endswith(_QUIT) or exited(DEBUGGER_QUIT) in fault.cause

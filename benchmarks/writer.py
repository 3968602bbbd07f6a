"""How many results a second the one process that writes the store can take, and how many cores that feeds."""

import pickle
import time
from dataclasses import replace

from arena.config.ladder import load_ladder
from arena.entries.admission import Admission
from arena.execution.block import Block, BlockResult
from arena.execution.dispatcher import Dispatcher
from arena.execution.pool.inline import InlinePool
from arena.execution.pool.local import usable_cores
from arena.execution.worker.worker import Worker
from arena.ladder.run import LadderRun
from arena.sandbox.choice import SandboxChoice
from arena.store.store import Store
from benchmarks import _command
from benchmarks._figures import REPEATS, spread

GAMES = 100_000


class _Echo:
    """Answers every block with the games of the first, renumbered, and counts the time that this takes."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._first: BlockResult | None = None

    def play(self, block: Block) -> BlockResult:
        began = time.perf_counter()
        if self._first is None:
            with Worker() as worker:
                self._first = worker.play(replace(block, seconds=60))
        games = self._first.records
        records = [games[number % len(games)]._replace(number=number) for number in block.numbers]
        sent = pickle.dumps(replace(self._first, records=records, seconds=len(records) / 2000))
        del records
        self.seconds += time.perf_counter() - began
        received: BlockResult = pickle.loads(sent)  # the writer's work, as with any pool
        return received


def main() -> None:
    rates = [results_a_second() for _ in range(REPEATS)]
    print(f"  the writer takes {spread(rates, ',.0f')} games/s", flush=True)
    core = _command.two_randoms(GAMES // 2).rate.games / usable_cores()
    print(f"  a core plays {core:,.0f} games/s of random against random in Docker")
    print(f"  => it feeds {spread([rate / core for rate in rates], '.0f')} cores with such bots")


def results_a_second(games: int = GAMES) -> float:
    echo = _Echo()
    with _command.ladder(bots=["a=random", "b=random"], games=games) as path:
        ladder = load_ladder(path)
        choice = SandboxChoice("process", lambda _: None)
        with Store.for_writing(ladder.path) as store:
            Admission(ladder, store).take_listed(print)
            run = LadderRun(ladder, store, Dispatcher(InlinePool(echo.play), print), choice, print)
            began = time.perf_counter()
            for _ in run.play():
                pass
            return run.status().done / (time.perf_counter() - began - echo.seconds)

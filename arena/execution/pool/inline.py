"""A pool that plays in the command's own process, where a debugger and the terminal are within reach."""

import time
from collections import deque
from collections.abc import Callable, Sequence

from arena.errors import ArenaError
from arena.execution.block import Block, BlockResult
from arena.execution.pool.interface import Reply


class InlinePool:
    """`play` is the method of a `Worker` that the caller opens and closes."""

    def __init__(self, play: Callable[[Block], BlockResult]) -> None:
        self._play = play
        self._waiting: deque[tuple[int, Block]] = deque()

    def workers(self) -> Sequence[str]:
        return ("this process",)

    def send(self, worker: str, ticket: int, block: Block) -> None:
        self._waiting.append((ticket, block))

    def receive(self, timeout: float) -> list[Reply]:
        if not self._waiting:
            time.sleep(timeout)
            return []
        ticket, block = self._waiting.popleft()
        try:
            return [Reply(ticket, self._play(block))]
        except ArenaError as error:
            return [Reply(ticket, error)]

    def close(self) -> None:
        self._waiting.clear()

"""Each kind of work has threads of its own, so that a rush of one kind does not hold up another."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


class Threads:
    def __init__(self, count: int) -> None:
        self._pool = ThreadPoolExecutor(count)

    async def run(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        return await asyncio.wrap_future(self._pool.submit(work, *arguments))


class RestingThread(Threads):
    """It works a quarter of the time at most. While it computes, every other thread of Python is slow."""

    def __init__(self) -> None:
        super().__init__(1)
        self._rested_at = 0.0

    async def run(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        def after_rest() -> Result:
            time.sleep(max(0.0, self._rested_at - time.monotonic()))
            began = time.thread_time()
            try:
                return work(*arguments)
            finally:
                self._rested_at = time.monotonic() + 3 * (time.thread_time() - began)

        return await super().run(after_rest)


class Turns:
    """Each sender has one piece of work with the threads at a time, so senders take turns."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def of(self, sender: Hashable) -> AsyncIterator[None]:
        async with self._locks.setdefault(sender, asyncio.Lock()):
            yield

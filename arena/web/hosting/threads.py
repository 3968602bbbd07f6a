"""Each kind of work has threads of its own, so that a rush of one kind does not hold up another."""

import asyncio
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


class Turns:
    """Each sender has one piece of work with the threads at a time, so senders take turns."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def of(self, sender: Hashable) -> AsyncIterator[None]:
        async with self._locks.setdefault(sender, asyncio.Lock()):
            yield

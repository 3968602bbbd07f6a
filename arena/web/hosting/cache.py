"""Keeps what is costly to make, and goes on serving it while one task makes the next."""

import asyncio
import math
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

Value = TypeVar("Value")

PATIENCE = 0.08
"""The seconds for which a request waits for a new value, if nobody has asked for a while."""
_REST = 8
"""A value serves at least this many times as long as it took to make, which bounds the time spent on it."""


@dataclass
class _Slot(Generic[Value]):
    value: Value | None = None
    made: float = -math.inf
    cost: float = 0.0
    size: int = 0
    task: "asyncio.Task[Value] | None" = None


class Cache(Generic[Value]):
    """For the event loop's thread alone. What was asked for longest ago is dropped first."""

    def __init__(
        self, fresh: float, stale: float, room: int = 1, size: Callable[[Value], int] = lambda _: 1
    ) -> None:
        """A value is made again after `fresh` seconds, or later if it is costly. It serves until `stale`."""
        self._fresh, self._stale, self._room, self._size = fresh, stale, room, size
        self._slots: OrderedDict[Hashable, _Slot[Value]] = OrderedDict()
        self._used = 0

    async def get(self, key: Hashable, make: Callable[[], Awaitable[Value]]) -> Value:
        slot = self._slots.setdefault(key, _Slot())
        self._slots.move_to_end(key)
        age, fresh = time.monotonic() - slot.made, min(max(self._fresh, _REST * slot.cost), self._stale / 2)
        if slot.value is not None and age < fresh:
            return slot.value
        if not (task := slot.task):
            task = slot.task = asyncio.create_task(self._make(key, slot, make))
            task.add_done_callback(lambda done: done.cancelled() or done.exception())  # nobody may await it
        if slot.value is not None and age < self._stale:
            if age > 2 * fresh:
                await asyncio.wait([task], timeout=PATIENCE)
            if not task.done():
                return slot.value
        return await asyncio.shield(task)

    async def _make(self, key: Hashable, slot: _Slot[Value], make: Callable[[], Awaitable[Value]]) -> Value:
        began = time.monotonic()
        try:
            value = await make()
        except BaseException:
            self._drop(key)  # the next request waits, and learns of the failure
            raise
        finally:
            slot.task = None
        slot.value, slot.made, slot.cost = value, time.monotonic(), time.monotonic() - began
        if self._slots.get(key) is slot:
            self._used += self._size(value) - slot.size
            slot.size = self._size(value)
            self._slots.move_to_end(key)
        while self._used > self._room:
            self._drop(next(each for each, kept in self._slots.items() if kept.size))
        return value

    def _drop(self, key: Hashable) -> None:
        if slot := self._slots.pop(key, None):
            self._used -= slot.size

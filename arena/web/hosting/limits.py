"""The bounds on what a visitor can send. docs/hosting.md lists them."""

import time
from collections import Counter, OrderedDict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from starlette.exceptions import HTTPException


class Rate(NamedTuple):
    a_second: float
    burst: int


CONNECTIONS = 2000
HEADER_BYTES = 32 * 2**10
HEADER_SECONDS = 10.0
ANSWER_SECONDS = 60.0
"""For taking an answer, and for sending the headers of the next request."""
BODY_IDLE_SECONDS = 20.0
UPLOAD_SECONDS = 600.0
FORM_BYTES = 2**10
FORM_SECONDS = 10.0
DISCARD_BYTES = 128 * 2**20
DISCARD_SECONDS = 30.0
"""How much of a refused body is read and dropped. Many clients read no answer until they have sent it."""

ENTRANT_RATE = Rate(30, 300)
ENTRANT_REQUESTS = 32
ENTRANT_UPLOADS = 4
ADDRESS_RATE = Rate(200, 1000)
WRONG_TOKENS = Rate(0.5, 60)
KIT_DOWNLOADS = Rate(1, 100)
"""A whole class may share an address."""
PENALTY_SECONDS = 1.0
"""A request over a rate waits for its answer, so that one connection cannot keep the server busy."""
WAITING_PAGES = 200

_REMEMBERED = 10_000


class RateLimit:
    """A token bucket for each key. It forgets those that it has not seen for longest."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def allows(self, key: Hashable) -> bool:
        now = time.monotonic()
        left, then = self._buckets.pop(key, (self._rate.burst, now))
        left = min(self._rate.burst, left + (now - then) * self._rate.a_second)
        self._buckets[key] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > _REMEMBERED:
            self._buckets.popitem(last=False)
        return left >= 1


class AtOnce:
    def __init__(self, most: int, what: str) -> None:
        self._most, self._what = most, what
        self._counts: Counter[Hashable] = Counter()

    @contextmanager
    def one_more(self, key: Hashable) -> Iterator[None]:
        if self._counts[key] >= self._most:
            raise too_many(f"you have {self._most} {self._what} under way. Wait for one to end.")
        self._counts[key] += 1
        try:
            yield
        finally:
            self._counts[key] -= 1


def too_many(message: str) -> HTTPException:
    return HTTPException(429, message, {"Retry-After": "2"})

"""What the machine has failed at lately: when to try it again, and when to stop trying."""

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

TRIES = 5
_FIRST_SECONDS = 0.5
_LONGEST_SECONDS = 30.0


@dataclass
class _Setback:
    tries: int = 0
    until: float = -math.inf
    cause: str = ""


class Setbacks:
    """Keyed by what failed: a worker, a match or a bot. The pause doubles with each failure in a row."""

    def __init__(self) -> None:
        self._setbacks: dict[Hashable, _Setback] = {}

    def __bool__(self) -> bool:
        return bool(self._setbacks)

    def add(self, key: Hashable, cause: str, now: float) -> None:
        """Failures during a pause are of blocks that were sent before it, and count as one."""
        setback = self._setbacks.setdefault(key, _Setback())
        setback.cause = cause
        if setback.until <= now:
            setback.until = now + min(_FIRST_SECONDS * 2 ** min(setback.tries, TRIES * 2), _LONGEST_SECONDS)
            setback.tries += 1

    def clear(self, *keys: Hashable) -> None:
        for key in keys:
            self._setbacks.pop(key, None)

    def tries(self, key: Hashable) -> int:
        return self._setbacks[key].tries if key in self._setbacks else 0

    def pauses(self, keys: Iterable[Hashable], now: float) -> bool:
        return any(key in self._setbacks and self._setbacks[key].until > now for key in keys)

    def hopeless(self, keys: Iterable[Hashable]) -> str | None:
        """The last cause, if one of these has used all its tries."""
        return next((self._setbacks[key].cause for key in keys if self.tries(key) >= TRIES), None)

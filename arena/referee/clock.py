"""How much time is a bot's own. Nothing here reads a clock: times are passed in. See docs/clocks.md."""

from collections.abc import Callable, Sequence

from arena.sandbox.interface import CpuUsage

_MAX_POLL_GAP = 3
"""In ticks. A longer gap between polls means that the referee was stopped, and perhaps the bot too."""
_SLOW = 4


def tick_for(move_time: float) -> float:
    """The time between polls of a bot, which is also the most that it can be overcharged."""
    return min(max(move_time / 10, 0.001), 0.02)


def time_to_count(tick: float, last_look: float, began: float, ended: float, heard: bool) -> float:
    """How much of the time since the last look counts, after a wait from `began` to `ended`.

    A bot that is still silent was busy all along. One that is heard may have answered long ago, while the
    referee was busy, starved or stopped, so only the wait counts, and only as far as it was meant to last.
    """
    return min(ended - began, tick) if heard else min(ended - last_look, _MAX_POLL_GAP * tick)


class Meter:
    """The time counted, less the bot's wait for a CPU, and never less than its use of its CPUs.

    Reading the kernel's accounts costs more than a quick answer does, so they are first read once `every`
    seconds have been counted. The time before that is charged whole. After a slow answer they are read at
    once, so that a bot that thinks is charged exactly what its own `time_left` tells it.
    """

    def __init__(self, usage: Callable[[], CpuUsage | None], cpus: float, every: float) -> None:
        self.counted = 0.0
        self.blind = False
        """Whether the accounts were ever needed and could not be read."""
        self._usage = usage
        self._cpus = cpus
        self._every = every
        self._next_reading = every
        self._head = 0.0
        self._first: CpuUsage | None = None
        self._last: CpuUsage | None = None

    def restart(self) -> None:
        slow, self.counted = self.counted > _SLOW * self._every, 0.0
        self._next_reading = self._every
        self._first = self._last = None
        if slow:
            self._take_reading()

    def add(self, seconds: float) -> None:
        self.counted += seconds
        if self.counted >= self._next_reading:  # Often, since a thread's account goes when the thread ends.
            self._next_reading = self.counted + 3 * self._every
            self._take_reading()

    def charge(self) -> float:
        if self._first is None:
            return self.counted
        self._take_reading()
        last = self._last or self._first
        tail = self.counted - self._head
        own = max(tail - (last.waited - self._first.waited), (last.cpu - self._first.cpu) / self._cpus)
        return self._head + min(tail, own)

    def _take_reading(self) -> None:
        usage = self._usage()
        if usage is None:
            self.blind = self.blind or self._first is None
        elif self._first is None:
            self._first, self._head = usage, self.counted
        else:
            self._last = usage


def share(microseconds: int, claims: Sequence[int], most: int) -> list[int]:
    """The measured time, shared among turns in proportion to the thinking time that each answer claims.

    No turn can have taken more than `most`, so what one claims beyond that falls on the others. Otherwise a
    bot could give up one game, and think for as long as it liked in all the rest.
    """
    claimed = sum(claims)
    if not claimed:
        return [microseconds // len(claims) for _ in claims]
    shares = [microseconds * claim // claimed for claim in claims]
    rest = [at for at, each in enumerate(shares) if each <= most] if microseconds > most else []
    if not rest or len(rest) == len(claims):
        return shares
    left = microseconds - most * (len(claims) - len(rest))
    reshared = dict(zip(rest, share(left, [claims[at] for at in rest], most), strict=True))
    return [reshared.get(at, most) for at in range(len(claims))]

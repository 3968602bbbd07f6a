"""Reads process statistics from /proc. A missing file reads as empty."""

import os
from collections.abc import Iterable


def read(path: str) -> bytes:
    """A kernel file's content, at a fifth of the cost of `open`: the referee reads hundreds a second."""
    try:
        file = os.open(path, os.O_RDONLY)
        try:
            content = os.read(file, 2**16)
            # A long listing comes a page at a time.
            while len(content) > 2**11 and (more := os.read(file, 2**16)):
                content += more
            return content
        finally:
            os.close(file)
    except OSError:
        return b""


def field(path: str, label: bytes) -> int:
    """The number after `label` in a file of labelled numbers, or 0."""
    words = read(path).split()
    return int(words[words.index(label) + 1]) if label in words else 0


def fields(path: str) -> dict[bytes, int]:
    """A file with a label and a number on each line."""
    words = read(path).split()
    return dict(zip(words[::2], map(int, words[1::2]), strict=True))


def descendants(root: int) -> dict[int, list[int]]:
    """The threads of every process below `root`, by process id."""
    found: dict[int, list[int]] = {}
    unread = [root]
    while unread:
        process = unread.pop()
        try:
            found[process] = [int(thread) for thread in os.listdir(f"/proc/{process}/task")]  # noqa: PTH208
        except OSError:
            continue
        for thread in found[process]:
            unread += map(int, read(f"/proc/{process}/task/{thread}/children").split())
    found.pop(root, None)
    return found


def resident(processes: Iterable[int], label: bytes = b"VmRSS:") -> int:
    """Bytes in memory, where a page that several of the processes share counts for each."""
    return 1024 * sum(field(f"/proc/{process}/status", label) for process in processes)


def proportional(processes: Iterable[int]) -> int:
    """Bytes in memory, where a shared page counts once. It is far slower to read."""
    return 1024 * sum(field(f"/proc/{process}/smaps_rollup", b"Pss:") for process in processes)


class ThreadTimes:
    """Seconds run and seconds waited for a CPU, over threads that come and go.

    It adds up each thread's growth, so that the totals do not fall when a thread ends.
    """

    def __init__(self) -> None:
        self._last: dict[int, tuple[int, int]] = {}
        self._ran = 0
        self._waited = 0

    def update(self, threads: Iterable[int]) -> tuple[float, float] | None:
        """The totals, or None if no thread has ever been readable."""
        for thread in threads:
            if not (numbers := read(f"/proc/{thread}/schedstat").split()):
                continue
            ran, waited = int(numbers[0]), int(numbers[1])
            ran_before, waited_before = self._last.pop(thread, (0, 0))
            if ran < ran_before or waited < waited_before:  # The id now names another thread.
                ran_before = waited_before = 0
            self._ran += ran - ran_before
            self._waited += waited - waited_before
            self._last[thread] = ran, waited
        # A listing can miss a live thread, so one is forgotten only when it has long gone unseen.
        while len(self._last) > 2**14:
            del self._last[next(iter(self._last))]
        return (self._ran / 1e9, self._waited / 1e9) if self._ran else None

"""The lock that allows one run of a ladder at a time, and that run's progress."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO

from arena.errors import InputError
from arena.system import locks

_ATTEMPTS = 25


@dataclass(frozen=True)
class RunProgress:
    done: int = 0
    """The games that this run has played."""
    total: int | None = None
    """The games that it has to play in all, where that is known."""
    games_per_second: float = 0.0
    seconds_left: float | None = None
    remark: str = ""


class Running:
    """The system holds the lock, and so frees it however the run ends."""

    def __init__(self, ladder: Path, lock: Path, progress: Path) -> None:
        self._ladder = ladder
        self._lock = lock
        self._progress = progress

    @contextmanager
    def lock(self) -> Iterator[None]:
        with self._lock.open("a+") as lock:
            self._acquire(lock)
            with suppress(OSError):  # the number only improves the message that a second run gets
                lock.truncate(0)
                os.write(lock.fileno(), b"%d" % os.getpid())
            self.publish(RunProgress())
            try:
                yield
            finally:
                with suppress(OSError):  # Windows refuses while a page is reading it.
                    self._progress.unlink()

    def publish(self, progress: RunProgress) -> None:
        """Cheap enough for a few times a second. It never fails: progress is only for show."""
        with suppress(OSError):
            draft = self._progress.with_suffix(".new")
            draft.write_text(json.dumps(asdict(progress)))
            draft.replace(self._progress)

    def under_way(self) -> bool:
        with suppress(OSError), self._lock.open() as lock:
            return not locks.lock(lock.fileno(), shared=True, wait=False)
        return False

    def progress(self) -> RunProgress | None:
        """None unless a run is under way."""
        with suppress(OSError, ValueError, TypeError):
            if self.under_way():
                return RunProgress(**json.loads(self._progress.read_text()))
        return None

    def _acquire(self, lock: IO[str]) -> None:
        for _ in range(_ATTEMPTS):  # whoever asks for the progress holds the lock for an instant
            if locks.lock(lock.fileno(), wait=False):
                return
            time.sleep(0.02)
        lock.seek(0)
        holder = f" (process {number})" if (number := lock.read(20)) else ""
        raise InputError(
            f"{self._ladder} is already running in another `arena run`{holder}, or in `arena host`. "
            "Wait for it to end, or stop it. `arena standings` shows the results so far."
        )

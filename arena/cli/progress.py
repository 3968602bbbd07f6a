"""Progress on stderr: a live bar on a terminal, and a plain line now and then anywhere else."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Self

from arena.cli.console import console, notice
from arena.text import plural, printable

if TYPE_CHECKING:
    from rich.progress import Progress

    from arena.ladder.dispatch import Status

_FIRST_LINE_SECONDS = 5.0
_LONGEST_SILENCE_SECONDS = 300.0


class ProgressLine:
    """A context manager. A `notice` that is given meanwhile appears above the bar."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._bar: Progress | None = None
        self._silence = _FIRST_LINE_SECONDS
        self._next_line = clock() + self._silence
        self._last_line = ""

    def show(self, text: str, fraction: float | None = None) -> None:
        if sys.stderr.isatty() and not console(stderr=True).is_dumb_terminal:
            self._draw(printable(text), fraction)
        elif self._clock() >= self._next_line and text != self._last_line:
            notice(text)
            self._last_line = text
            self._silence = min(2 * self._silence, _LONGEST_SILENCE_SECONDS)
            self._next_line = self._clock() + self._silence

    def show_status(self, status: "Status") -> None:
        self.show(describe(status), status.done / (status.done + status.left) if status.done else None)

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Takes the bar away while something is printed on stdout."""
        if self._bar:
            self._bar.stop()
        yield
        sys.stdout.flush()
        if self._bar:
            self._bar.start()

    def _draw(self, text: str, fraction: float | None) -> None:
        if self._bar is None:
            self._bar = _new_bar()
            self._bar.add_task(text, total=None)
            self._bar.start()
        (task,) = self._bar.tasks
        task.total = None if fraction is None else 1.0  # without a total, the bar pulses
        self._bar.update(task.id, description=text, completed=fraction or 0.0)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()


def _new_bar() -> "Progress":
    from rich.progress import BarColumn, Progress, TextColumn
    from rich.table import Column

    words = TextColumn("{task.description}", markup=False, table_column=Column(ratio=1))
    return Progress(
        BarColumn(bar_width=12),
        words,
        console=console(stderr=True),
        expand=True,
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    )


def describe(status: "Status") -> str:
    if not status.done:
        return f"Starting on {plural(status.left, 'game')}"
    parts = [f"{status.done:,} of {plural(status.done + status.left, 'game')}"]
    if status.seconds_left is None:
        return parts[0]
    parts.append(_rate(status.rate))
    parts.append(f"{rough_time(status.seconds_left)} left")
    if status.dominant:
        parts.append(f"most of it for {status.dominant}")
    return ", ".join(parts)


def summary(games: int, seconds: float) -> str:
    took = f"{seconds:.1f} s" if seconds < 10 else rough_time(seconds)
    return f"Played {plural(games, 'game')} in {took} ({_rate(games / seconds)})."


def _rate(rate: float) -> str:
    return f"{rate:,.0f} games/s" if rate >= 9.95 else f"{rate:#.2g} games/s"


def rough_time(seconds: float) -> str:
    """`45 s`, `12 min`, `3 h 20 min` or `4 days`."""
    if seconds < 99.5:
        return f"{max(1, round(seconds))} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    if hours >= 48:
        return plural(round(hours / 24), "day")
    return " ".join(f"{count} {unit}" for count, unit in ((hours, "h"), (minutes, "min")) if count)

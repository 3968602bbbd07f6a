"""Progress on stderr: a live bar on a terminal, and a plain line now and then anywhere else."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Self

from arena.cli.console import console, notice, say
from arena.cli.streams import OutputError
from arena.system import shell
from arena.text import printable

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

    from arena.api import Progress

_FIRST_LINE_SECONDS = 5.0
_LONGEST_SILENCE_SECONDS = 300.0


class ProgressLine:
    """A context manager. A `notice` that is given meanwhile appears above the bar.

    With `receipts`, those of a submission are part of the result, and go to stdout.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic, *, receipts: bool = False) -> None:
        self._receipts = receipts
        self._clock = clock
        self._bar: Bar | None = None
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

    def __call__(self, event: "Progress") -> None:
        """The `progress` callback of the API."""
        if event._seed is not None:
            notice(f"To play the same deals again: --seed {shell.quote(event._seed)}")
        elif event._receipt and self._receipts:
            with self._aside():
                say(event.message)
        elif event.notice:
            notice(event.message)
        else:
            self.show(event.message, event.done / event.total if event.done and event.total else None)

    @contextmanager
    def _aside(self) -> Iterator[None]:
        """Takes the bar away while something is printed on stdout."""
        if self._bar:
            self._bar.stop()
        with suppress(OutputError):  # The work goes on, and the command's last write fails in the same way.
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


def _new_bar() -> "Bar":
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

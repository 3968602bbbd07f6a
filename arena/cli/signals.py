"""Ctrl-C, Ctrl-Break, SIGTERM and SIGHUP all end a command in one way: by an exception, which unwinds it.

This is imported before anything else, so it imports next to nothing.
"""

import signal
import sys
from types import FrameType, TracebackType

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
_SIGNALLED = 128
"""A command exits with this plus the number of the signal that ended it, as a shell reports it."""
_AGAIN_SECONDS = 0.05


class _Stopped(KeyboardInterrupt):
    """Whatever cleans up after Ctrl-C does so for the other signals too."""


def is_stopping() -> bool:
    """Whether the caller is part of the clean-up after a signal."""
    error = sys.exception()
    while error and not isinstance(error, _Stopped):
        error = error.__context__
    return error is not None


class StopOnSignals:
    """A context manager for a whole process. A signal that is ignored, as under `nohup`, stays so."""

    def __init__(self) -> None:
        known = (number for number in signal.Signals if number.name in _NAMES)
        self._numbers = [number for number in known if signal.getsignal(number) != signal.SIG_IGN]
        self._first = 0

    def __enter__(self) -> None:
        for number in self._numbers:
            signal.signal(number, self._on_signal)

    def __exit__(self, _: object, error: BaseException | None, __: TracebackType | None) -> None:
        for number in self._numbers:
            signal.signal(number, signal.SIG_IGN if self._first else signal.SIG_DFL)
        if self._first:  # whatever the error: an interrupted import can end in any kind
            sys.exit(_SIGNALLED + self._first)

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        if is_stopping():
            return
        self._first = self._first or number
        sys.excepthook = lambda *_: None  # numpy prints what interrupts its import
        sys.unraisablehook = self._on_lost
        # While uvicorn serves, it has its own handler for SIGTERM, which winds down and then calls ours.
        other = signal.getsignal(signal.SIGTERM)
        if callable(other) and other != self._on_signal:
            other(signal.SIGTERM, frame)
        else:
            raise _Stopped

    def _on_lost(self, lost: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception that is raised in a finaliser, so the signal is sent again."""
        if isinstance(lost.exc_value, _Stopped):
            import threading

            from arena.system.children import signal_main_thread

            again = threading.Timer(_AGAIN_SECONDS, signal_main_thread, (self._first,))
            again.daemon = True
            again.start()

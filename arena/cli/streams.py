"""Standard streams that are closed, full or no longer read.

A result that cannot be written ends the command with 1. A notice that cannot be written is dropped, since
hours of play must not end for the lack of a place to show their progress.
"""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from arena.cli.signals import is_stopping
from arena.system import WINDOWS

_NO_READER = (errno.EPIPE, errno.EINVAL if WINDOWS else errno.ESHUTDOWN)


class OutputError(Exception):
    """Stdout cannot be written. It is no OSError, so that nobody takes it for a failure of another file."""


class _Guarded(io.RawIOBase):
    def __init__(self, stream: TextIO, *, essential: bool) -> None:
        self._stream = stream  # It would close its buffer if it were dropped.
        self._raw = getattr(stream.buffer, "raw", stream.buffer)
        self.essential = essential
        self.muted = False

    def write(self, data: Any, /) -> int:
        try:
            return len(data) if self.muted else self._raw.write(data)
        except OSError as error:
            if self.essential and not is_stopping():
                raise OutputError(error.strerror) from error
            return len(data)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._raw.fileno()

    def isatty(self) -> bool:
        return self._raw.isatty()


@contextmanager
def guarded_streams() -> Iterator[None]:
    """For a whole process."""
    _open_closed_streams()
    output = _Guarded(sys.stdout, essential=True)
    sys.stdout = _as_text(output, like=sys.stdout)
    sys.stderr = _as_text(_Guarded(sys.stderr, essential=False), like=sys.stderr)
    try:
        try:
            yield
        finally:
            if not is_stopping():  # or a reader that has stalled could hold the command up for ever
                sys.stdout.flush()
    except OutputError as error:
        if getattr(error.__cause__, "errno", None) not in _NO_READER:  # `| head` has what it wanted
            print(f"error: standard output cannot be written: {error}. Send it elsewhere.", file=sys.stderr)
        sys.exit(1)
    finally:
        output.muted = True


def _open_closed_streams() -> None:
    """As the null device, or the next file to be opened would take their place, in the workers too."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            null = os.open(os.devnull, os.O_RDWR)  # It gets the lowest free number, which is the stream's.
            os.set_inheritable(null, True)
            setattr(sys, name, os.fdopen(null, mode, errors="backslashreplace", closefd=False))


def _as_text(raw: _Guarded, like: TextIO) -> TextIO:
    at_once = bool(like.line_buffering or getattr(like, "write_through", False))
    return io.TextIOWrapper(io.BufferedWriter(raw), like.encoding, like.errors, line_buffering=at_once)

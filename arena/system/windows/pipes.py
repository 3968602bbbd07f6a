import os
import time
from contextlib import suppress

import win32file
import win32pipe

from arena.system.windows.errors import as_os_errors

_BUFFER_BYTES = 2**20
"""Enough that a writer does not wait for a reader that looks twenty times a second."""


def has_input(descriptor: int, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    with suppress(OSError), as_os_errors():  # It is a file, or its writer has gone.
        while not win32pipe.PeekNamedPipe(win32file._get_osfhandle(descriptor), 0)[1]:
            if time.monotonic() > deadline:
                return False
            time.sleep(0.02)
    return True


class OutputPipe:
    """It is read without waiting, which a pipe from `os.pipe` allows only from Python 3.12."""

    def __init__(self) -> None:
        with as_os_errors():
            self._source, sink = win32pipe.CreatePipe(None, _BUFFER_BYTES)
            self.sink: int = win32file._open_osfhandle(sink.Detach(), os.O_WRONLY)

    def read(self) -> bytes:
        with as_os_errors():
            waiting = win32pipe.PeekNamedPipe(self._source, 0)[1]
            return bytes(win32file.ReadFile(self._source, waiting)[1]) if waiting else b""

    def close(self) -> None:
        os.close(self.sink)
        self._source.Close()

"""One process's claim on its sandboxes, and how others tell that the process has died.

A run has a private folder, which it keeps locked while it lives. Its containers carry that folder as a label.
"""

import contextlib
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from arena.errors import MachineError
from arena.sandbox.disk import content_key, remove_tree
from arena.sandbox.interface import Sandbox
from arena.system import WINDOWS
from arena.system.children import DETACHED
from arena.system.folders import short_temp
from arena.system.locks import lock

LABEL = "uno-arena"
"""On every image, container and volume of ours."""
HOST_LABEL = "uno-arena.host"
RUN_LABEL = "uno-arena.run"

_PREFIX = "arena-"
_MARKER = ".arena-run"


class Run:
    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=short_temp()))
        self._lock = _open_lock(self.folder, os.O_CREAT)
        lock(self._lock)
        (self.folder / _MARKER).touch()  # only now may a sweep judge the folder
        self._sandboxes: set[Sandbox] = set()
        self._uses_docker = False
        self._watchdog = subprocess.Popen(
            [sys.executable, "-P", "-m", "arena.sandbox.watchdog", str(self.folder)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            **DETACHED,
        )

    def labels(self) -> dict[str, str]:
        """For a container or volume that must not outlive this run."""
        if not self._uses_docker and self._watchdog.stdin:
            self._uses_docker = True
            with contextlib.suppress(BrokenPipeError):  # The next run's sweep stands in for a dead watchdog.
                os.write(self._watchdog.stdin.fileno(), b"docker")
        return {LABEL: "", HOST_LABEL: this_host(), RUN_LABEL: str(self.folder)}

    def own(self, sandbox: Sandbox) -> Sandbox:
        self._sandboxes.add(sandbox)
        return sandbox

    def disown(self, sandbox: Sandbox) -> None:
        self._sandboxes.discard(sandbox)

    def stop_sandboxes(self) -> None:
        for sandbox in list(self._sandboxes):
            with contextlib.suppress(MachineError):
                sandbox.stop()

    def close(self, *, tidy: bool) -> None:
        """Unless Docker is known to be `tidy`, the watchdog is left to keep trying."""
        os.close(self._lock)
        if tidy:
            remove_tree(self.folder)
            self._watchdog.kill()
            self._watchdog.communicate()
        elif self._watchdog.stdin:
            self._watchdog.stdin.close()


def this_host() -> str:
    """Equal only for processes that can see one another's folders, though many more may share a daemon."""
    mounts = Path("/proc/self/ns/mnt")
    return content_key(socket.gethostname(), os.getuid(), mounts.stat().st_ino if mounts.exists() else None)


def is_alive(folder: Path) -> bool:
    try:
        descriptor = _open_lock(folder)
    except OSError as error:
        return not isinstance(error, FileNotFoundError)
    try:
        return not lock(descriptor, shared=True, wait=False)
    finally:
        os.close(descriptor)


def run_folders() -> Iterator[Path]:
    """The folders of this user's runs, living and dead."""
    for folder in short_temp().glob(f"{_PREFIX}*"):
        with contextlib.suppress(OSError):
            # Windows gives each user a temporary folder.
            if (WINDOWS or folder.lstat().st_uid == os.getuid()) and (folder / _MARKER).exists():
                yield folder


def remove_dead_folders() -> None:
    for folder in run_folders():
        if not is_alive(folder):
            remove_tree(folder)


def _open_lock(folder: Path, create: int = 0) -> int:
    """The folder itself, except on Windows, which cannot open one."""
    return os.open(folder / ".lock", os.O_RDWR | create) if WINDOWS else os.open(folder, os.O_RDONLY)

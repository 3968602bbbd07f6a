"""Job objects: a process with all that it starts, which Windows ends when the job's owner does."""

import contextlib
import errno
import hashlib
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import psutil
import win32api
import win32con
import win32job

from arena.system.windows.errors import as_os_errors
from arena.system.windows.pipes import OutputPipe

_EXIT_SECONDS = 5.0
_FOR_ANOTHER_MACHINE = 216

Outcome = TypeVar("Outcome")


class BadProgram(Exception):
    """The file itself cannot be run."""


class Job:
    def __init__(self, path: Path) -> None:
        """It is named after the socket that its processes may connect to."""
        with as_os_errors():
            self._handle: Any = win32job.CreateJobObject(None, _name(path))
            limits = win32job.QueryInformationJobObject(
                self._handle, win32job.JobObjectExtendedLimitInformation
            )
            limits["BasicLimitInformation"]["LimitFlags"] = (
                win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
                | win32job.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION  # with no dialog to click away
            )
            win32job.SetInformationJobObject(self._handle, win32job.JobObjectExtendedLimitInformation, limits)

    def start(
        self, command: list[str], folder: Path, environment: dict[str, str], output: OutputPipe | None
    ) -> subprocess.Popen[bytes]:
        """With no `output`, it shares our console. It runs nothing before it is in the job."""
        hidden = win32con.CREATE_NO_WINDOW | win32con.CREATE_NEW_PROCESS_GROUP
        try:
            process = subprocess.Popen(
                command,
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL if output else None,
                stdout=output.sink if output else None,
                stderr=output.sink if output else None,
                creationflags=win32con.CREATE_SUSPENDED | (hidden if output else 0),
            )
        except OSError as error:
            if error.errno == errno.ENOEXEC or getattr(error, "winerror", 0) == _FOR_ANOTHER_MACHINE:
                raise BadProgram("it is not a Windows program") from error
            raise
        try:
            with as_os_errors():
                handle = win32api.OpenProcess(win32con.PROCESS_ALL_ACCESS, False, process.pid)
                win32job.AssignProcessToJobObject(self._handle, handle)
            self.resume()
        except BaseException:
            process.kill()
            raise
        return process

    def members(self) -> tuple[int, ...]:
        return _listed(self._handle) if self._handle else ()

    def memory(self) -> int:
        """Bytes that are both in memory and not shared, as nearly as Windows tells cheaply."""
        uses = self._each(lambda process: process.memory_info())
        return sum(min(use.rss, use.vms) for use in uses)

    def suspend(self) -> None:
        self._each(psutil.Process.suspend)

    def resume(self) -> None:
        self._each(psutil.Process.resume)

    def kill(self) -> None:
        """Waits until they have gone, since their files cannot be deleted before."""
        deadline = time.monotonic() + _EXIT_SECONDS
        with as_os_errors():
            win32job.TerminateJobObject(self._handle, 1)
        while self.members() and time.monotonic() < deadline:
            time.sleep(0.002)

    def close(self) -> None:
        self._handle.Close()

    def _each(self, action: Callable[[psutil.Process], Outcome]) -> list[Outcome]:
        outcomes = []
        for number in self.members():
            with contextlib.suppress(psutil.Error, OSError):  # It has just ended.
                outcomes.append(action(psutil.Process(number)))
        return outcomes


def members(path: Path) -> tuple[int, ...]:
    """The ids of the processes in the job that is named after `path`."""
    with contextlib.suppress(OSError), as_os_errors():
        return _listed(win32job.OpenJobObject(win32job.JOB_OBJECT_QUERY, False, _name(path)))
    return ()


def _listed(handle: Any) -> tuple[int, ...]:
    with as_os_errors():
        return tuple(win32job.QueryInformationJobObject(handle, win32job.JobObjectBasicProcessIdList))


def _name(path: Path) -> str:
    return f"uno-arena-{hashlib.sha256(bytes(path)).hexdigest()}"

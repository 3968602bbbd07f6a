"""A bot's process on Windows. A job ends its whole family, and a thread enforces its limits."""

import contextlib
import os
import sys
import tempfile
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from arena.sandbox import exit_reasons
from arena.sandbox.blame import Ending, Reason, ending
from arena.sandbox.disk import remove_tree
from arena.sandbox.interface import CpuUsage, Paging
from arena.sandbox.process.output import capped
from arena.system.windows import loopback
from arena.system.windows.jobs import BadProgram, Job
from arena.system.windows.pipes import OutputPipe

if TYPE_CHECKING:
    from arena.sandbox.process.launcher import ProcessLauncher

_POLL_SECONDS = 0.05
_NEEDED_BY_WINDOWS = ("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "PROCESSOR_ARCHITECTURE")


def system_environment(scratch: Path) -> dict[str, str]:
    windows, python = Path(os.environ.get("SYSTEMROOT", r"C:\Windows")), Path(sys.base_prefix)
    path = (Path(sys.executable).parent, python, python / "Library/bin", windows / "System32", windows)
    return {
        **{name: os.environ[name] for name in _NEEDED_BY_WINDOWS if name in os.environ},
        **dict.fromkeys(("TEMP", "TMP", "USERPROFILE"), str(scratch)),
        "PATH": os.pathsep.join(map(str, path)),  # conda keeps its DLLs in Library/bin
    }


class ProcessSandbox:
    def __init__(self, launcher: "ProcessLauncher", socket: Path) -> None:
        self._launcher = launcher
        self._scratch = Path(tempfile.mkdtemp(prefix="home-", dir=launcher.run.folder))
        self._job = Job(socket)
        self._pipe = None if launcher.debug else OutputPipe()
        self._lock = threading.Lock()
        self._unread = b""
        self._peak = 0
        self._cause: Ending | None = None
        self._paused = False
        self._stopping = threading.Event()
        self._ended = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        environment = launcher.environment(socket, self._scratch)
        environment["ARENA_REFEREE"] = loopback.address(socket)
        try:
            self._bot = self._job.start(_command(launcher), launcher.folder, environment, self._pipe)
        except BadProgram as error:
            self._end(ending(Reason.UNSTARTABLE, exit_reasons.unstartable(str(error))))
        else:
            self._watcher.start()

    def usage(self) -> CpuUsage | None:
        """Windows does not say how long a process has waited for a CPU."""
        return None

    def memory(self) -> tuple[int, int] | None:
        now = 0 if self._ended.is_set() else self._job.memory()
        self._peak = max(self._peak, now)
        return (now, self._peak) if self._peak else None

    def paging(self) -> Paging | None:
        """A bot is killed at its limit, so none thrashes."""
        return None

    def exit_cause(self, wait: float = 0.0) -> Ending | None:
        self._ended.wait(wait)
        return self._cause

    def output(self) -> str:
        self._take_output()
        with self._lock:
            printed, self._unread = self._unread, b""
        return printed.decode(errors="replace").replace("\r\n", "\n")

    def pause(self) -> None:
        if not (self._paused or self._launcher.debug):
            self._paused = True
            self._job.suspend()

    def resume(self) -> None:
        if self._paused:
            self._paused = False
            self._job.resume()

    def stop(self) -> None:
        if self._stopping.is_set():
            return
        self._stopping.set()
        if self._watcher.is_alive():
            self._watcher.join()
        self._job.close()
        self._take_output()
        if self._pipe:
            self._pipe.close()
            self._pipe = None
        remove_tree(self._scratch)
        self._launcher.run.disown(self)

    def _watch(self) -> None:
        cause = None
        while cause is None:
            stopping = self._stopping.wait(_POLL_SECONDS)
            if (code := self._bot.poll()) is not None:
                cause = ending(Reason.EXITED, exit_reasons.exited(code))
            elif stopping:
                cause = exit_reasons.STOPPED
            elif not self._paused:
                self._take_output()
                cause = self._exceeded_limit()
        self._end(cause)

    def _exceeded_limit(self) -> Ending | None:
        limits, (memory, _) = self._launcher.limits, self.memory() or (0, 0)
        if self._launcher.debug:
            return None
        if len(self._job.members()) > limits.processes:
            return ending(Reason.TOO_MANY_PROCESSES, exit_reasons.too_many_processes(limits))
        if memory > limits.memory:
            return ending(Reason.OUT_OF_MEMORY, exit_reasons.out_of_memory(limits))
        return None

    def _end(self, cause: Ending) -> None:
        with contextlib.suppress(OSError):  # Closing the job ends them too.
            self._job.kill()
        self._cause = cause
        self._ended.set()

    def _take_output(self) -> None:
        with self._lock:
            if self._pipe:
                self._unread = capped(self._unread + self._pipe.read())


def _command(launcher: "ProcessLauncher") -> list[str]:
    """A bot may hold both NAME for Linux and NAME.exe. Windows would look for it in our own folder."""
    first, *rest = launcher.command()
    program, own = launcher.folder / first, launcher.folder / f"{first}.exe"
    return [str(own if own.is_file() else program), *rest]

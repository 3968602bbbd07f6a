"""A bot's process on Linux and macOS, below a supervisor."""

import contextlib
import json
import os
import signal
import socket as sockets
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from arena.errors import MachineError
from arena.sandbox import exit_reasons, procfs
from arena.sandbox.blame import Ending, Reason, ending
from arena.sandbox.disk import remove_tree
from arena.sandbox.environment import SCRATCH_BYTES, spare_threads
from arena.sandbox.host_memory import HostMemory
from arena.sandbox.interface import CpuUsage, Paging
from arena.sandbox.process import supervisor
from arena.sandbox.process.output import OUTPUT_BYTES

if TYPE_CHECKING:
    from arena.sandbox.process.launcher import ProcessLauncher

_SUPERVISOR_SECONDS = 60


def system_environment(scratch: Path) -> dict[str, str]:
    return {"PATH": f"{Path(sys.executable).parent}:{os.defpath}"}


class ProcessSandbox:
    def __init__(self, launcher: "ProcessLauncher", socket: Path) -> None:
        self._launcher = launcher
        self._scratch = Path(tempfile.mkdtemp(prefix="home-", dir=launcher.run.folder))
        self._times = procfs.ThreadTimes()
        self._host = HostMemory()
        self._peak = 0
        self._news = b""
        self._unread = b""
        self._cause: Ending | None = None
        self._stopped = False
        self._line, far_end = sockets.socketpair()
        with far_end:
            self._supervisor = subprocess.Popen(
                [sys.executable, "-S", "-P", "-m", supervisor.__name__, str(far_end.fileno())],
                cwd=launcher.folder,
                env={"PYTHONPATH": launcher.import_root("arena")},
                pass_fds=[far_end.fileno()],
                stdin=None if launcher.debug else subprocess.DEVNULL,
                stdout=None if launcher.debug else subprocess.PIPE,
                start_new_session=not launcher.debug,
            )
        if self._supervisor.stdout:
            os.set_blocking(self._supervisor.stdout.fileno(), False)
        limits = launcher.limits
        processes = limits.processes + spare_threads(os.cpu_count() or 1)
        enforced = {"memory": limits.memory, "processes": processes, "file": SCRATCH_BYTES}
        orders = launcher.command(), launcher.environment(socket, self._scratch)
        self._line.sendall(json.dumps([*orders, None if launcher.debug else enforced]).encode() + b"\n")
        news = self._read_report(_SUPERVISOR_SECONDS)
        if news is None:
            raise MachineError(f"A bot's process was not started within {_SUPERVISOR_SECONDS} seconds.")
        self._bot: int | None = news.get("process")
        if self._bot is None:
            self._cause = ending(Reason.UNSTARTABLE, exit_reasons.unstartable(news["unstartable"]))

    def usage(self) -> CpuUsage | None:
        times = self._times.update(thread for threads in self._descendants().values() for thread in threads)
        return CpuUsage(*times) if times else None

    def memory(self) -> tuple[int, int] | None:
        family = self._descendants()
        now = procfs.resident(family)
        self._peak = max(self._peak, now, *(procfs.resident([process], b"VmHWM:") for process in family))
        return (now, self._peak) if self._peak else None

    def paging(self) -> Paging | None:
        """The supervisor kills a bot at its limit, so none thrashes."""
        return None

    def exit_cause(self, wait: float = 0.0) -> Ending | None:
        if self._cause is None and (news := self._read_report(wait)):
            self._cause = self._explain(news)
        return self._cause

    def output(self) -> str:
        printed, self._unread = self._unread, b""
        if self._supervisor.stdout and not self._stopped:
            self._await_output()
            with contextlib.suppress(BlockingIOError):
                printed = os.read(self._supervisor.stdout.fileno(), OUTPUT_BYTES)
        return printed.decode(errors="replace")

    def pause(self) -> None:
        self._signal(signal.SIGSTOP)

    def resume(self) -> None:
        self._signal(signal.SIGCONT)

    def stop(self) -> None:
        if self._stopped:
            return
        with contextlib.suppress(MachineError):
            self.exit_cause()
        self._signal(signal.SIGKILL)  # in case the supervisor has died
        self._stopped = True
        self._cause = self._cause or exit_reasons.STOPPED
        with self._line:
            with contextlib.suppress(OSError):
                self._line.shutdown(sockets.SHUT_WR)
            if self._supervisor.stdout:
                os.set_blocking(self._supervisor.stdout.fileno(), True)
            self._unread = self._supervisor.communicate()[0] or b""
        remove_tree(self._scratch)
        self._launcher.run.disown(self)

    def _explain(self, news: dict[str, Any]) -> Ending:
        limits = self._launcher.limits
        if news.get("passed") == "memory":
            return ending(Reason.OUT_OF_MEMORY, exit_reasons.out_of_memory(limits))
        if news.get("passed") == "processes":
            return ending(Reason.TOO_MANY_PROCESSES, exit_reasons.too_many_processes(limits))
        if news["code"] != -signal.SIGKILL:
            return ending(Reason.EXITED, exit_reasons.exited(news["code"]))
        if self._host.ran_out():
            return ending(Reason.HOST_OUT_OF_MEMORY, exit_reasons.HOST_OUT_OF_MEMORY)
        return ending(Reason.KILLED, exit_reasons.exited(news["code"]))

    def _await_output(self) -> None:
        """The bot's last output may still be on its way through the supervisor."""
        if self.exit_cause() is None:
            with contextlib.suppress(OSError):
                self._line.settimeout(_SUPERVISOR_SECONDS)
                self._line.sendall(b"?")
                self._news += self._line.recv(4096)

    def _descendants(self) -> dict[int, list[int]]:
        return {} if self._stopped else procfs.descendants(self._supervisor.pid)

    def _signal(self, number: signal.Signals) -> None:
        if self._bot is None or self._cause or self._launcher.debug:
            return
        for target in (-self._bot, *self._descendants()):
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.kill(target, number)

    def _read_report(self, wait: float) -> dict[str, Any] | None:
        """The supervisor's next report, or None if there is none within `wait` seconds."""
        self._line.settimeout(max(wait, 0))
        while b"\n" not in (news := self._news.lstrip()):
            try:
                heard = self._line.recv(4096)
            except (BlockingIOError, TimeoutError):
                return None
            except ConnectionError:
                heard = b""
            if not heard:
                raise MachineError("A bot's supervisor process was killed.")
            self._news = news + heard
        report, _, self._news = news.partition(b"\n")
        return dict(json.loads(report))

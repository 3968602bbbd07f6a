"""The small parent of a bot that runs as a process, doing for it what Docker does for a container.

It enforces the limits, drains and caps the output, and ends the bot's whole family when the bot ends or
when its line to the owner closes, as it does even if the owner is killed. On that line it writes the bot's
process id, and later how the bot ended, each as one line of JSON. To any byte from the owner it replies with
an empty line, once it has passed on what the bot has printed so far.
"""

import contextlib
import ctypes
import json
import os
import resource
import select
import signal
import sys
import time

from arena.sandbox import procfs
from arena.sandbox.process.output import capped

_POLL_SECONDS = 0.05
_PR_SET_CHILD_SUBREAPER = 36


class _Output:
    """Takes all that the bot prints, and keeps the newest part while the owner is not reading."""

    def __init__(self) -> None:
        self.source, self.sink = os.pipe()
        self.pending = b""
        os.set_blocking(self.source, False)

    def take(self) -> None:
        with contextlib.suppress(BlockingIOError):
            self.pending = capped(self.pending + os.read(self.source, 2**20))

    def give(self) -> None:
        with contextlib.suppress(BlockingIOError):
            self.pending = self.pending[os.write(1, self.pending) :]


class _Supervisor:
    def __init__(self, line: int, limits: dict[str, int] | None) -> None:
        """With no limits, the bot shares the owner's terminal."""
        self._line = line
        self._limits = limits
        self._output = _Output()
        self._bot = 0
        self._paused = False
        self._signals, signalled = os.pipe()
        os.set_blocking(signalled, False)
        os.set_inheritable(line, False)
        signal.set_wakeup_fd(signalled, warn_on_full_buffer=False)
        for number in (signal.SIGCHLD, signal.SIGINT, signal.SIGHUP):
            signal.signal(number, lambda *_: None)
        if sys.platform == "linux":  # Orphans become ours, so none can slip away.
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    def run(self, command: list[str], environment: dict[str, str]) -> None:
        try:
            self._start(command, environment)
        except OSError as error:
            self._report({"unstartable": error.strerror})
            return
        try:
            self._report({"process": self._bot})
            ending = self._watch()
        finally:
            self._kill_tree()
        self._output.take()
        self._output.give()
        self._report(ending)
        if self._output.pending:
            os.set_blocking(1, True)
            self._output.give()

    def _start(self, command: list[str], environment: dict[str, str]) -> None:
        if self._limits is None:
            self._bot = os.posix_spawn(command[0], command, environment)
            return
        os.set_blocking(1, False)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError):  # A lower limit is already in force.
            resource.setrlimit(resource.RLIMIT_FSIZE, (self._limits["file"], self._limits["file"]))
        redirects = [(os.POSIX_SPAWN_DUP2, self._output.sink, stream) for stream in (1, 2)]
        self._bot = os.posix_spawn(command[0], command, environment, file_actions=redirects, setpgroup=0)

    def _watch(self) -> dict[str, object]:
        next_poll = 0.0
        while True:
            sources = [self._line, self._signals, self._output.source]
            sinks = [1] if self._output.pending else []
            ready, writable, _ = select.select(sources, sinks, [], None if self._paused else _POLL_SECONDS)
            if self._output.source in ready:
                self._output.take()
            if writable:
                self._output.give()
            if self._signals in ready and (code := self._reap()) is not None:
                return {"code": code}
            if self._line in ready and not self._flush():
                return {}
            if time.monotonic() >= next_poll:
                next_poll = time.monotonic() + _POLL_SECONDS
                if limit := self._exceeded_limit():
                    return {"passed": limit}

    def _flush(self) -> bool:
        """Answer a request from the owner. Returns False if the connection has closed."""
        if not os.read(self._line, 64):
            return False
        self._output.take()
        if self._output.pending:
            self._output.give()
        os.write(self._line, b"\n")
        return True

    def _reap(self) -> int | None:
        """The bot's exit code, if it is among the children that ended."""
        os.read(self._signals, 2**16)
        while True:
            process, status = os.waitpid(-1, os.WNOHANG | os.WUNTRACED | os.WCONTINUED)
            if not process:
                return None
            if process == self._bot:
                self._paused = os.WIFSTOPPED(status)
                if os.WIFEXITED(status) or os.WIFSIGNALED(status):
                    return os.waitstatus_to_exitcode(status)

    def _exceeded_limit(self) -> str | None:
        if self._limits is None:
            return None
        family = procfs.descendants(os.getpid())
        if sum(map(len, family.values())) > self._limits["processes"]:
            return "processes"
        allowed = self._limits["memory"]
        return (
            "memory" if procfs.resident(family) > allowed and procfs.proportional(family) > allowed else None
        )

    def _kill_tree(self) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.kill(self._bot if self._limits is None else -self._bot, signal.SIGKILL)
        with contextlib.suppress(ChildProcessError):
            while True:
                for process in procfs.descendants(os.getpid()):
                    with contextlib.suppress(ProcessLookupError):
                        os.kill(process, signal.SIGKILL)
                while os.waitpid(-1, os.WNOHANG)[0]:
                    pass
                time.sleep(0.001)

    def _report(self, news: dict[str, object]) -> None:
        os.write(self._line, json.dumps(news).encode() + b"\n")


def main() -> None:
    line = os.dup(int(sys.argv[1]))  # select takes only low numbers
    os.close(int(sys.argv[1]))
    with open(line, closefd=False) as orders, contextlib.suppress(ConnectionError):
        if text := orders.readline():
            command, environment, limits = json.loads(text)
            _Supervisor(line, limits).run(command, environment)


if __name__ == "__main__":
    main()

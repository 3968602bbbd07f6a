"""The `docker` sandbox: one running container."""

import contextlib
import errno
import os
import time
from collections.abc import Callable
from datetime import datetime
from typing import Any

from docker import APIClient
from docker.errors import APIError

from arena.config.settings import Limits
from arena.errors import MachineError
from arena.sandbox import exit_reasons, procfs
from arena.sandbox.blame import Ending, Reason, ending
from arena.sandbox.docker.cgroups import find_cgroup
from arena.sandbox.docker.daemon import docker_failures
from arena.sandbox.docker.relay import Relay
from arena.sandbox.docker.sweep import remove_container
from arena.sandbox.interface import CpuUsage
from arena.sandbox.process.supervisor import DROPPED, OUTPUT_BYTES
from arena.sandbox.run import Run

_OUTPUT_LINES = 1000
_POLL_SECONDS = 0.01
_SIGNALLED = 128
"""The container's init exits with this plus the number of the signal that ended the bot."""
_KILLED = _SIGNALLED + 9
_UNSTARTABLE = {126: errno.EACCES, 127: errno.ENOENT}


class ContainerSandbox:
    def __init__(self, api: APIClient, run: Run, container: str, limits: Limits, relay: Relay | None) -> None:
        """Takes over a container that has been started."""
        self._api = api
        self._run = run
        self._id = container
        self._limits = limits
        self._relay = relay
        process = api.inspect_container(container)["State"]["Pid"]
        self._cgroup = find_cgroup(procfs.read(f"/proc/{process}/cgroup").decode(), container)
        self._last_stamp = b""
        self._unread = ""
        self._told_of_processes = False
        self._cause: Ending | None = None
        self._stopped = False

    def usage(self) -> CpuUsage | None:
        return self._cgroup.usage() if self._cgroup else None

    def memory(self) -> tuple[int, int] | None:
        return self._cgroup.memory() if self._cgroup else None

    def exit_cause(self, wait: float = 0.0) -> Ending | None:
        deadline = time.monotonic() + wait
        while self._cause is None:
            with docker_failures("report on a bot's container"):
                facts = self._api.inspect_container(self._id)
                if self._relay:
                    self._relay.check()
                if not facts["State"]["Running"]:
                    self._cause = self._explain(facts)
            if self._cause or time.monotonic() >= deadline:
                break
            time.sleep(_POLL_SECONDS)
        return self._cause

    def output(self) -> str:
        printed, self._unread = self._unread, ""
        if self._stopped:
            return printed
        with docker_failures("read a bot's output"):
            printed += self._new_output()
        if self._cgroup and not self._told_of_processes and self._cgroup.refused_a_process():
            self._told_of_processes = True
            printed += f"[the bot reached its limit of {self._limits.processes} processes and threads]\n"
        return printed

    def pause(self) -> None:
        self._switch(self._api.pause, paused=True)

    def resume(self) -> None:
        self._switch(self._api.unpause, paused=False)

    def stop(self) -> None:
        if self._stopped:
            return
        self.memory()  # the last reading of the peak
        with contextlib.suppress(MachineError):
            self._unread = self.output()
        self._stopped = True
        self._cause = self._cause or exit_reasons.STOPPED
        self._run.disown(self)
        with docker_failures("remove a bot's container"):
            try:
                remove_container(self._api, self._id)
            finally:
                if self._relay:
                    self._relay.stop()

    def _switch(self, switch: Callable[[str], None], paused: bool) -> None:
        """A bot that has just ended cannot be paused, which is not an error."""
        if self._cause:
            return
        with docker_failures("pause or resume a bot's container"):
            try:
                switch(self._id)
            except APIError:
                already = self._api.inspect_container(self._id)["State"]["Paused"] == paused
                if not already and self.exit_cause(wait=2) is None:
                    raise

    def _explain(self, facts: dict[str, Any]) -> Ending:
        state = facts["State"]
        code = state["ExitCode"]
        if state["Error"] or state["Status"] != "exited":
            raise MachineError(
                f"A bot's container was removed or broken from outside. {state['Error']}".strip()
            )
        happened = self._events(facts) if code else set()
        if "kill" in happened:  # Only a call to Docker is recorded as that, and a bot can make none.
            raise MachineError("A bot's container was killed from outside, or Docker is shutting down.")
        if code and (state["OOMKilled"] or "oom" in happened):
            return ending(Reason.OUT_OF_MEMORY, exit_reasons.out_of_memory(self._limits))
        if code == _KILLED:
            return ending(Reason.OUT_OF_MEMORY, exit_reasons.killed_unseen(self._limits))
        if code in _UNSTARTABLE:
            self._unread += self._new_output()
            if self._unread.startswith("[FATAL tini"):  # the container's init
                return ending(Reason.UNSTARTABLE, exit_reasons.unstartable(os.strerror(_UNSTARTABLE[code])))
        code = _SIGNALLED - code if _SIGNALLED < code < _SIGNALLED + 32 else code
        return ending(Reason.EXITED, exit_reasons.exited(code))

    def _events(self, facts: dict[str, Any]) -> set[str]:
        """Uses the daemon's own clock, since it would wait for any part of the span that is in its future."""
        span: dict[str, Any] = {
            "since": f"{_seconds(facts['Created']):.6f}",
            "until": f"{_seconds(self._api.info()['SystemTime']):.6f}",
        }
        return {
            event["Action"]
            for event in self._api.events(**span, filters={"container": self._id}, decode=True)
        }

    def _new_output(self) -> str:
        """Docker's rotating log drains the bot's pipes, so the bot never waits for us."""
        since = _seconds(self._last_stamp.decode()) - 0.001 if self._last_stamp else None
        entries = self._api.logs(
            self._id, stream=True, follow=False, timestamps=True, tail=_OUTPUT_LINES, since=since
        )
        stamped = [entry.partition(b" ") for entry in entries]
        lines = [line for stamp, _, line in stamped if stamp > self._last_stamp]
        if not all(stamp[:1].isdigit() for stamp, _, _ in stamped):
            return DROPPED  # The log was rotated under the reader, and Docker's complaint has no stamp.
        self._last_stamp = max([self._last_stamp, *(stamp for stamp, _, _ in stamped)])
        printed = b"".join(lines)
        dropped = len(lines) >= _OUTPUT_LINES or len(printed) > OUTPUT_BYTES
        return DROPPED * dropped + printed[-OUTPUT_BYTES:].decode(errors="replace")


def _seconds(stamp: str) -> float:
    return datetime.fromisoformat(stamp).timestamp()

"""The `docker` sandbox: one running container."""

import contextlib
import re
import time
from collections.abc import Callable
from typing import Any

from docker import APIClient
from docker.errors import APIError

from arena.errors import MachineError
from arena.sandbox import exit_reasons, procfs
from arena.sandbox.blame import Ending, Reason, ending
from arena.sandbox.docker.cgroups import find_cgroup
from arena.sandbox.docker.daemon import docker_failures, seconds_of
from arena.sandbox.docker.logs import LogReader
from arena.sandbox.docker.relay import Relay
from arena.sandbox.docker.restrictions import ContainerSpec
from arena.sandbox.docker.sweep import remove_container
from arena.sandbox.host_memory import HostMemory
from arena.sandbox.interface import CpuUsage, Paging
from arena.sandbox.run import Run

_POLL_SECONDS = 0.01
_SIGNALLED = 128
"""The container's init exits with this plus the number of the signal that ended the bot."""
_KILLED = _SIGNALLED + 9
_UNSTARTABLE = (126, 127)
_PODMANS_INIT_FAILED = re.compile(r"ERROR \(catatonit:\d+\): failed to exec pid1: (.{1,60})\n")
"""It exits with 1 then."""
_ENDED = ("exited", "stopped")
"""Podman says the second until it has cleaned up."""
_REPORT_SECONDS = 60
"""How long a daemon may take to notice that a container's last process has gone."""
_INTERFERENCE = {"kill", "stop", "restart"}
"""Only a call to Docker is recorded as one of these events, and a bot can make none."""


class ContainerSandbox:
    def __init__(
        self, api: APIClient, run: Run, container: str, spec: ContainerSpec, relay: Relay | None
    ) -> None:
        """Takes over a container that has been started."""
        self._api = api
        self._run = run
        self._id = container
        self._limits = spec.limits
        self._podman = spec.podman
        self._relay = relay
        process = api.inspect_container(container)["State"]["Pid"]
        self._cgroup = find_cgroup(procfs.read(f"/proc/{process}/cgroup").decode(), container)
        self._sees_threads = bool(self._cgroup and self._cgroup.threads())
        self._host = HostMemory()
        self._limits_reached = self._cgroup.limits_reached() if self._cgroup else None
        self._paused = False
        self._log = LogReader(api, container)
        self._unread = ""
        self._told_of_processes = False
        self._cause: Ending | None = None
        self._stopped = False

    def usage(self) -> CpuUsage | None:
        return self._cgroup.usage() if self._cgroup else None

    def memory(self) -> tuple[int, int] | None:
        return self._cgroup.memory() if self._cgroup else None

    def paging(self) -> Paging | None:
        return self._cgroup.paging() if self._cgroup else None

    def exit_cause(self, wait: float = 0.0) -> Ending | None:
        deadline = time.monotonic() + wait
        while self._cause is None:
            last = time.monotonic() >= deadline + (_REPORT_SECONDS if wait and self._emptied() else 0)
            with docker_failures("report on a bot's container"):
                facts = self._api.inspect_container(self._id)
                if self._relay:
                    self._relay.check()
                self._cause = self._explain(facts, thorough=last and wait > 0)
            if self._cause or last:
                break
            time.sleep(_POLL_SECONDS)
        return self._cause

    def output(self) -> str:
        printed, self._unread = self._unread, ""
        if self._stopped:
            return printed
        with docker_failures("read a bot's output"):
            printed += self._log.read()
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
            self._unread = self.output() or self._output_once_killed()
        self._stopped = True
        self._cause = self._cause or exit_reasons.STOPPED
        self._run.disown(self)
        with docker_failures("remove a bot's container"):
            try:
                remove_container(self._api, self._id)
            finally:
                if self._relay:
                    self._relay.stop()

    def _output_once_killed(self) -> str:
        """Podman may have just emptied a full log. It has written the rest when the container has ended."""
        if not self._podman or self._paused or self._cause:
            return ""
        with docker_failures("kill a bot's container"):
            self._api.kill(self._id)
            self._api.wait(self._id, timeout=_REPORT_SECONDS)
        return self.output()

    def _switch(self, switch: Callable[[str], None], paused: bool) -> None:
        """A bot that has just ended cannot be paused, which is not an error."""
        if self._cause:
            return
        with docker_failures("pause or resume a bot's container"):
            try:
                switch(self._id)
            except APIError:
                state = self._api.inspect_container(self._id)["State"]
                if state["Running"] and state["Paused"] != paused:
                    raise
        self._paused = paused

    def _emptied(self) -> bool:
        return self._sees_threads and self._cgroup is not None and not self._cgroup.threads()

    def _explain(self, facts: dict[str, Any], thorough: bool) -> Ending | None:
        """A busy Docker may call a container running for seconds after it has killed it."""
        state = facts["State"]
        if state["Paused"] and not self._paused:
            return ending(Reason.OUTSIDE_INTERFERENCE, "had its container paused from outside")
        if state["Running"] and not thorough:
            return None
        if state["Error"] or not (state["Running"] or state["Status"] in _ENDED):
            how = f" ({state['Error']})" if state["Error"] else ""
            return ending(
                Reason.OUTSIDE_INTERFERENCE, f"had its container removed or broken from outside{how}"
            )
        happened = self._events(facts)
        if happened & _INTERFERENCE:
            text = "had its container killed from outside, or Docker is shutting down"
            return ending(Reason.OUTSIDE_INTERFERENCE, text)
        if state["Running"]:
            return None
        return ending(*self._read_exit(state["ExitCode"], state["OOMKilled"] or "oom" in happened))

    def _read_exit(self, code: int, for_memory: bool) -> tuple[Reason, str]:
        if code and (for_memory or code == _KILLED) and self._host_killed_it(for_memory):
            return Reason.HOST_OUT_OF_MEMORY, exit_reasons.HOST_OUT_OF_MEMORY
        if code and for_memory:
            return Reason.OUT_OF_MEMORY, exit_reasons.out_of_memory(self._limits)
        if code == _KILLED:
            return Reason.KILLED, exit_reasons.killed_unseen(self._limits)
        if code in _UNSTARTABLE:
            return Reason.UNSTARTABLE, exit_reasons.exited_as_unstartable(code)
        if code == 1:
            self._unread = self.output()
            if failed := _PODMANS_INIT_FAILED.fullmatch(self._unread):
                return Reason.UNSTARTABLE, exit_reasons.unstartable(failed[1])
        signalled = _SIGNALLED < code < _SIGNALLED + 32
        return Reason.EXITED, exit_reasons.exited(_SIGNALLED - code if signalled else code)

    def _host_killed_it(self, for_memory: bool) -> bool:
        """Under cgroup v2, Docker reports the host's kills for memory as it does those at the bot's limit."""
        if self._cgroup is None or not self._host.ran_out():
            return False
        reached = self._cgroup.limits_reached()
        return not for_memory if reached is None else reached == self._limits_reached

    def _events(self, facts: dict[str, Any]) -> set[str]:
        """Uses the daemon's own clock, since it would wait for any part of the span that is in its future."""
        span: dict[str, Any] = {
            "since": f"{seconds_of(facts['Created']):.6f}",
            "until": f"{seconds_of(self._api.info()['SystemTime']):.6f}",
        }
        return {
            event["Action"]
            for event in self._api.events(**span, filters={"container": self._id}, decode=True)
        }

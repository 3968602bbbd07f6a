"""Keeps bots running between blocks, within a budget of memory."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

from arena.config.parameters import Parameters
from arena.errors import MachineError
from arena.referee.session import Session, await_all
from arena.sandbox.interface import Launcher
from arena.system.machine import open_files_limit
from arena_sdk.wire import arena_pb2 as pb

_MEMORY_SHARE = 0.25
"""Of the memory where the bots run, for the idle bots of all workers together."""
_MAX_IDLE = 64
_FILES_A_SESSION = 8
_UNKNOWN_MEMORY = 128 * 2**20
_BUSY_CPU_SHARE = 0.03
"""The share of a CPU above which an idle bot is paused. Pausing all would cost more than short matches."""
_CHECK_SECONDS = 1.0
_WAKE_SECONDS = 2.0


@dataclass
class _Idle:
    session: Session
    purpose: object
    memory: int
    cpu: float | None
    checked: float
    paused: bool = False


class WarmSessions:
    def __init__(self, share: int) -> None:
        """`share` is the number of workers on this machine."""
        self._share = share
        files = open_files_limit()
        self._most = min(_MAX_IDLE, files // _FILES_A_SESSION) if files else _MAX_IDLE
        self._idle: list[_Idle] = []
        """The least recently used first."""

    def launchers(self) -> set[Launcher]:
        return {idle.session.launcher for idle in self._idle}

    def take(
        self, launcher: Launcher, purpose: object = None, parameters: Parameters | None = None
    ) -> Session | None:
        """Returns a session that still answers. One that failed while idle is dropped, with no penalty.

        It must have been kept for an equal `purpose`. One that cannot take `parameters` is dropped.
        """
        fitting = (idle for idle in reversed(self._idle) if idle.session.launcher is launcher)
        idle = next((idle for idle in fitting if idle.purpose == purpose), None)
        if idle is None:
            return None
        try:
            awake = self._wake(idle, parameters)
        except MachineError:
            self._stop(idle)
            return None
        if not awake:
            self._stop(idle)
            return None
        self._idle.remove(idle)
        return idle.session

    def keep(self, session: Session, purpose: object = None) -> None:
        memory, usage = session.sandbox.memory(), session.sandbox.usage()
        cpu = usage.cpu if usage else None
        size = memory[0] if memory else _UNKNOWN_MEMORY
        self._idle.append(_Idle(session, purpose, size, cpu, time.monotonic()))

    def tidy(self, memory: int) -> None:
        """Stop the bots that are over their share of `memory`, and pause those that compute while idle."""
        budget = memory * _MEMORY_SHARE / self._share
        while len(self._idle) > self._most or sum(idle.memory for idle in self._idle) > budget:
            self._stop(self._idle[0])
        now = time.monotonic()
        for idle in list(self._idle):
            if idle.paused or now - idle.checked < _CHECK_SECONDS:
                continue
            usage = idle.session.sandbox.usage()
            if (
                usage
                and idle.cpu is not None
                and usage.cpu - idle.cpu < _BUSY_CPU_SHARE * (now - idle.checked)
            ):
                idle.cpu, idle.checked = usage.cpu, now
            else:
                self._pause(idle)

    def pause_one(self) -> bool:
        """Returns whether one was still running."""
        idle = next((idle for idle in self._idle if not idle.paused), None)
        if idle:
            self._pause(idle)
        return idle is not None

    def drop(self, launcher: Launcher) -> None:
        for idle in [idle for idle in self._idle if idle.session.launcher is launcher]:
            self._stop(idle)

    def stop(self) -> None:
        idle, self._idle = self._idle, []
        stop_all([each.session for each in idle])

    def _wake(self, idle: _Idle, parameters: Parameters | None) -> bool:
        if idle.paused:
            idle.session.sandbox.resume()
        if not parameters:
            idle.session.send(pb.RefereeMessage(sync=True), _WAKE_SECONDS)
        elif not idle.session.change(parameters, _WAKE_SECONDS):
            return False
        await_all([idle.session])
        return not idle.session.loss

    def _pause(self, idle: _Idle) -> None:
        """Rootless Docker with no cgroups cannot pause, so there the bot is stopped."""
        try:
            idle.session.sandbox.pause()
            idle.paused = True
        except MachineError:
            self._stop(idle)

    def _stop(self, idle: _Idle) -> None:
        self._idle.remove(idle)
        with suppress(MachineError):  # It is left to the launchers' clean-up.
            idle.session.stop()


def stop_all(sessions: Sequence[Session]) -> None:
    """A session that does not stop is left to the launchers' clean-up."""
    with ThreadPoolExecutor(8) as threads:
        for session in sessions:
            threads.submit(session.stop)

"""Reaches the referee's socket where it cannot be mounted: Docker Desktop, a remote daemon, SELinux.

    bot -- socket in a volume -- relay container -- attached stdio -- bridge process -- referee's socket

The bridge is a process, and not a thread, so that a busy referee never delays an answer.
"""

import contextlib
import os
import select
import socket as sockets
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from docker import APIClient
from docker.types import Mount

from arena.errors import MachineError
from arena.sandbox.docker import relay_inside
from arena.sandbox.docker.daemon import connect
from arena.sandbox.docker.restrictions import SOCKET_FOLDER, ContainerSpec, create_container
from arena.sandbox.docker.sweep import remove_container, remove_volume
from arena.sandbox.run import Run

_START_SECONDS = 60


class Relay:
    """Serves one sandbox. If it is never stopped, its container and volume go when the run does."""

    def __init__(self, api: APIClient, run: Run, image: str, socket: Path) -> None:
        self._api = api
        self._volume = api.create_volume(labels=run.labels())["Name"]
        self.mount = Mount(SOCKET_FOLDER, self._volume, read_only=True, no_copy=True)
        source = Path(relay_inside.__file__).read_text(encoding="utf-8")
        spec = ContainerSpec(
            image,
            ["python", "-I", "-S", "-c", source, f"{SOCKET_FOLDER}/{socket.name}"],
            mount=Mount(SOCKET_FOLDER, self._volume),
            user="0:0",  # who owns a new volume
            piped=True,
        )
        self._container = create_container(api, spec, run.labels())
        self._bridge = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, self._container, str(socket)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        self._await_listening()

    def check(self) -> None:
        if self._bridge.poll():
            raise MachineError("The relay between a bot and the referee failed.")

    def stop(self) -> None:
        self._bridge.kill()
        self._bridge.communicate()
        remove_container(self._api, self._container)
        remove_volume(self._api, self._volume)

    def _await_listening(self) -> None:
        assert self._bridge.stdout is not None
        waiter = select.poll()
        waiter.register(self._bridge.stdout, select.POLLIN)
        said = os.read(self._bridge.stdout.fileno(), 4096) if waiter.poll(_START_SECONDS * 1000) else b""
        if said != relay_inside.LISTENING:
            self.stop()
            raise MachineError(f"The relay did not start. {said.decode(errors='replace')[-400:]}".strip())


def _bridge(container: str, path: str) -> int:
    """Start the relay's container, and carry its bytes. The result is 0 unless the relay itself failed."""
    api = connect()
    # Each direction has its own connection, since one with TLS cannot serve two threads.
    incoming = api.attach(container, stdout=True, stderr=False, stream=True)
    # Unless it is told not to, Podman would send the output here too, and stall when nobody reads it.
    attached = api.attach_socket(container, params={"stdin": 1, "stdout": 0, "stderr": 0, "stream": 1})
    outgoing = getattr(attached, "_sock", attached)
    outgoing.settimeout(None)
    api.start(container)
    os.write(1, next(incoming))
    referee = sockets.socket(sockets.AF_UNIX)
    # A broken connection to the referee means that it has finished with the bot.
    with contextlib.suppress(ConnectionError, FileNotFoundError):
        if first := next(incoming, b""):
            referee.connect(path)
            threading.Thread(target=_to_bot, args=[referee, outgoing.sendall], daemon=True).start()
            referee.sendall(first.removeprefix(relay_inside.CONNECTED))
        for data in incoming:
            referee.sendall(data)
        return int(api.wait(container)["StatusCode"])
    return 0


def _to_bot(referee: sockets.socket, send: Callable[[bytes], None]) -> None:
    with contextlib.suppress(ConnectionError):
        while data := referee.recv(2**16):
            send(data)


if __name__ == "__main__":
    sys.exit(_bridge(*sys.argv[1:]))

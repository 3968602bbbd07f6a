"""Reaches a daemon at `ssh://` as the `docker` command does, through the user's own `ssh`.

docker-py's way needs paramiko, and it either ignores most of ssh's settings or forks unsafely for each call.
"""

import shutil
import socket
import subprocess
import threading
from typing import Any
from urllib.parse import urlsplit

from docker import APIClient
from docker.transport.unixconn import UnixHTTPAdapter, UnixHTTPConnection, UnixHTTPConnectionPool

from arena.errors import MachineError

_EXIT_SECONDS = 2


class Tunnels:
    """Each is one `ssh`, which ends when its socket is closed."""

    def __init__(self, address: str) -> None:
        if not (program := shutil.which("ssh")):
            raise MachineError(f"Docker is at {address}, which needs `ssh`. Install OpenSSH's client.")
        try:
            parts = urlsplit(address)
            options = [f"-p{parts.port}"] if parts.port else []
        except ValueError as error:
            raise MachineError(f"Docker's address, {address}, is not valid: {error}.") from error
        options += [f"-l{parts.username}"] if parts.username else []
        # Many connections are made, so none may ask for a password.
        self._command = [program, "-T", "-oBatchMode=yes", *options, "--", parts.hostname or "", "docker"]
        self._command += [f"--host=unix://{parts.path}"] if parts.path.strip("/") else []
        self._command += ["system", "dial-stdio"]
        self.address = address
        self._complaint = ""
        self._ended = threading.Event()

    def client(self, **options: Any) -> APIClient:
        api = APIClient("unix://ssh", **options)
        api.mount("http+docker://", _Adapter(self))
        return api

    def open(self) -> socket.socket:
        ours, theirs = socket.socketpair()
        with theirs:
            # In a session of its own, so that the containers can still be removed after Ctrl-C.
            ssh = subprocess.Popen(
                self._command,
                stdin=theirs.fileno(),
                stdout=theirs.fileno(),
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        threading.Thread(target=self._await_end, args=[ssh], daemon=True).start()
        return ours

    def complaint(self) -> str:
        """The last line of errors from one that has ended."""
        self._ended.wait(_EXIT_SECONDS)
        return self._complaint.rstrip(".")

    def _await_end(self, ssh: "subprocess.Popen[bytes]") -> None:
        self._complaint = ssh.communicate()[1].decode(errors="replace").strip().rpartition("\n")[2]
        self._ended.set()


class _Connection(UnixHTTPConnection):
    def __init__(self, tunnels: Tunnels) -> None:
        super().__init__("", "")
        self._tunnels = tunnels

    def connect(self) -> None:
        self.sock = self._tunnels.open()
        self.sock.settimeout(self.timeout)


class _Connections(UnixHTTPConnectionPool):
    def __init__(self, tunnels: Tunnels) -> None:
        super().__init__("", "")
        self._tunnels = tunnels

    def _new_conn(self) -> Any:
        return _Connection(self._tunnels)


class _Adapter(UnixHTTPAdapter):
    """docker-py keeps connections for each URL. Here that would take a login for each container and call."""

    def __init__(self, tunnels: Tunnels) -> None:
        super().__init__("")
        self._connections = _Connections(tunnels)

    def get_connection(self, url: str | bytes, proxies: Any = None) -> _Connections:
        return self._connections

    def close(self) -> None:
        super().close()
        self._connections.close()

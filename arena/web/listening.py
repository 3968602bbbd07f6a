"""Takes a port."""

import errno
import socket
import time
from typing import Any

from arena.errors import InputError
from arena.web.access import is_loopback

USUAL_PORTS = range(8000, 8020)
PLAIN_HTTP: dict[str, Any] = {
    "log_level": "error",
    "access_log": False,  # it would hold the secret link
    "lifespan": "off",
    "ws": "none",
    "proxy_headers": False,
    "server_header": False,
    "timeout_graceful_shutdown": 2,
}
"""The options of uvicorn for both kinds of server."""


class Listener:
    def __init__(self, host: str, port: int | None, patience: float = 0.0) -> None:
        """With no port given it takes the first of `USUAL_PORTS` that is free.

        It waits `patience` seconds for the first port, which a process that is ending may still have.
        """
        self.socket = _listen(host, USUAL_PORTS if port is None else range(port, port + 1), patience)
        # Connections inherit this. Without it, the body of each answer would wait 40 ms behind its headers.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address, port = self.socket.getsockname()[:2]
        self.shared = not is_loopback(address)
        if address in ("0.0.0.0", "::"):
            address = socket.gethostname()
        self.address = f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"


def _listen(host: str, ports: range, patience: float) -> socket.socket:
    if not host.strip().strip("[]"):  # the system would take it for every address
        raise InputError("--host is empty. Give an address of this machine, such as 127.0.0.1 or 0.0.0.0.")
    until = time.monotonic() + patience
    for port in ports:
        while not (taken := _bind(host, port)) and time.monotonic() < until:
            time.sleep(0.05)
        if taken:
            return taken
    used = f"port {ports[0]} is" if len(ports) == 1 else f"ports {ports[0]} to {ports[-1]} are"
    raise InputError(f"{used} in use. Choose another with --port; 0 takes any free port.")


def _bind(host: str, port: int) -> socket.socket | None:
    """None if the port is in use."""
    name = host.strip().strip("[]")
    try:
        return socket.create_server((name, port), family=socket.AF_INET6 if ":" in name else socket.AF_INET)
    except (OSError, TypeError) as error:  # the latter is for a name that cannot be encoded
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            return None
        if code == errno.EACCES:
            raise InputError(f"port {port} is reserved. Choose one from 1024 up with --port.") from error
        raise InputError(
            f'--host: "{host}" is not an address of this machine. 0.0.0.0 means all of them.'
        ) from error

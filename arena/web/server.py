"""Listens for browsers."""

import errno
import socket
from pathlib import Path
from typing import Self

import uvicorn

from arena.errors import InputError
from arena.web.access import is_loopback
from arena.web.routes import application
from arena.web.secret import Secret

USUAL_PORTS = range(8000, 8020)


class Server:
    """It has its port once it is made, so that the address can be shown before `run` is called."""

    def __init__(self, ladder: Path, host: str, port: int | None) -> None:
        """With no port given it takes the first of `USUAL_PORTS` that is free."""
        self._socket = _listen(host, USUAL_PORTS if port is None else range(port, port + 1))
        # Connections inherit this. Without it, the body of each answer would wait 40 ms behind its headers.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address, port = self._socket.getsockname()[:2]
        self.shared = not is_loopback(address)
        if address in ("0.0.0.0", "::"):
            address = socket.gethostname()
        self.address = f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"
        self.secret = Secret(self.address)
        config = uvicorn.Config(
            application(ladder, self.secret, shared=self.shared),
            log_level="error",
            access_log=False,  # it would hold the secret link
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        """Until a signal comes, or `stop` is called."""
        self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close()


def _listen(host: str, ports: range) -> socket.socket:
    name = host.strip().strip("[]")
    if not name:  # the system would take it for every address
        raise InputError("--host is empty. Give an address of this machine, such as 127.0.0.1 or 0.0.0.0.")
    for port in ports:
        try:
            return socket.create_server(
                (name, port), family=socket.AF_INET6 if ":" in name else socket.AF_INET
            )
        except (OSError, TypeError) as error:  # the latter is for a name that cannot be encoded
            code = getattr(error, "errno", None)
            if code == errno.EACCES:
                raise InputError(f"port {port} is reserved. Choose one from 1024 up with --port.") from error
            if code != errno.EADDRINUSE:
                raise InputError(
                    f'--host: "{host}" is not an address of this machine. 0.0.0.0 means all of them.'
                ) from error
    taken = f"port {ports[0]} is" if len(ports) == 1 else f"ports {ports[0]} to {ports[-1]} are"
    raise InputError(f"{taken} in use. Choose another with --port; 0 takes any free port.")

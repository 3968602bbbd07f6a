"""Listens for browsers."""

from pathlib import Path
from typing import Self

import uvicorn

from arena.web.listening import PLAIN_HTTP, Listener
from arena.web.routes import application
from arena.web.secret import Secret


class Server:
    """It has its port once it is made, so that the address can be shown before `run` is called."""

    def __init__(self, ladder: Path, host: str, port: int | None) -> None:
        listener = Listener(host, port)
        self._socket, self.shared, self.address = listener.socket, listener.shared, listener.address
        self.secret = Secret(self.address)
        app = application(ladder, self.secret, shared=self.shared)
        self._server = uvicorn.Server(uvicorn.Config(app, **PLAIN_HTTP))

    def run(self) -> None:
        """Until a signal comes, or `stop` is called."""
        self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close()

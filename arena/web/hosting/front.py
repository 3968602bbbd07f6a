"""The runner's handle on the process that faces the network."""

import pickle
import select
import subprocess
import sys
import time
from contextlib import suppress
from typing import Self

from arena.config.ladder import LadderConfig
from arena.errors import MachineError
from arena.web.hosting.address import PublicAddress
from arena.web.listening import Listener

_PORT_SECONDS = 2.0
_START_SECONDS = 120.0
_STOP_SECONDS = 4.0
_RESTART_SECONDS = 2.0
"""The least time between two starts."""


class Front:
    """A context manager. It has its port once it is made, and answers once `serve` has been called."""

    def __init__(self, host: str, port: int | None, url: str | None, trust_proxy: bool) -> None:
        given = None if url is None else PublicAddress.parse(url)
        listener = Listener(host, port, _PORT_SECONDS)
        public = given or PublicAddress(listener.address.rstrip("/"))
        self.address, self.url, self.shared = listener.address, public.url, listener.shared
        self._socket = listener.socket
        self._options = (public, trust_proxy)
        self._child: subprocess.Popen[bytes] | None = None
        self._started = 0.0
        self._sent: LadderConfig | None = None

    @property
    def pid(self) -> int | None:
        return self._child.pid if self._child else None

    def serve(self, ladder: LadderConfig) -> None:
        """Call it often. It starts the process, hands it a changed ladder, and restarts it if it has died."""
        if self._child is None:
            self._await_answer(self._start(ladder))
        elif self._child.poll() is None:
            if ladder != self._sent:
                self._send(self._child, ladder)
                self._sent = ladder
        elif time.monotonic() > self._started + _RESTART_SECONDS:
            # Meanwhile, visitors wait at the socket.
            _close(self._child)
            print(f"The web server ended with code {self._child.returncode}. Restarting it.", file=sys.stderr)
            self._start(ladder)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close()
        if self._child:
            self._child.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(_STOP_SECONDS)
            self._child.kill()
            _close(self._child)

    def _start(self, ladder: LadderConfig) -> subprocess.Popen[bytes]:
        """`-P` keeps a bot named `random.py` in the working folder from being imported."""
        number = self._socket.fileno()
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "arena.web.hosting.process", str(number)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pass_fds=[number],
            start_new_session=True,  # out of reach of the terminal's Ctrl-C
        )
        self._started, self._sent = time.monotonic(), ladder
        self._send(self._child, (*self._options, ladder))
        return self._child

    @staticmethod
    def _send(child: subprocess.Popen[bytes], message: object) -> None:
        assert child.stdin
        with suppress(BrokenPipeError):  # the next call restarts it
            child.stdin.write(pickle.dumps(message))
            child.stdin.flush()

    @staticmethod
    def _await_answer(child: subprocess.Popen[bytes]) -> None:
        assert child.stdout
        if not (select.select([child.stdout], [], [], _START_SECONDS)[0] and child.stdout.readline()):
            raise MachineError("the web server did not start. Any lines above say why.")


def _close(child: subprocess.Popen[bytes]) -> None:
    with suppress(BrokenPipeError), child:
        pass

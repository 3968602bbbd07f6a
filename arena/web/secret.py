"""The secret that opens the private pages, for one run of the server."""

import hashlib
import secrets
import socket

PARAMETER = "secret"
_BYTES = 24
"""Written in hex, since a terminal may leave a final `-` out of a link."""


class Secret:
    def __init__(self, address: str) -> None:
        self._address = address
        self.value = secrets.token_hex(_BYTES)
        self._tickets: list[str] = []
        # A browser shares cookies between ports, and tunnels can bring the servers of many machines to one.
        server = hashlib.sha256(ascii((socket.gethostname(), address)).encode()).hexdigest()[:12]
        self.cookie_name = f"arena-{server}"

    @property
    def link(self) -> str:
        return f"{self._address}?{PARAMETER}={self.value}"

    def single_use_link(self) -> str:
        """For starting a browser, whose command line every user of the machine can read."""
        ticket = secrets.token_hex(_BYTES)
        self._tickets.append(ticket)
        return f"{self._address}?{PARAMETER}={ticket}"

    def accepts(self, offered: str) -> bool:
        """This uses up a single-use link."""
        for ticket in self._tickets:
            if _same(offered, ticket):
                self._tickets.remove(ticket)
                return True
        return _same(offered, self.value)


def _same(offered: str, known: str) -> bool:
    """In constant time, so that the delay of an answer tells nothing."""
    return secrets.compare_digest(offered.encode(errors="replace"), known.encode())

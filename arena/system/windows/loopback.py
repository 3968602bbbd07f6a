"""Python on Windows has no Unix sockets, so the file at a socket's path holds a loopback address instead.

Any local program can reach that port. So a connection counts only if its other end belongs to a process in
the job that is named after the path.
"""

import select
import socket
from pathlib import Path

import psutil

from arena.system.windows import jobs

READ, WRITE = 1, 4

_HOST = "127.0.0.1"


def listen(path: Path) -> socket.socket:
    listener = socket.create_server((_HOST, 0))
    try:
        path.write_text(f"{_HOST}:{listener.getsockname()[1]}")
    except OSError:
        listener.close()
        raise
    return listener


def address(path: Path) -> str:
    return path.read_text()


def is_from_bot(accepted: socket.socket, path: Path) -> bool:
    try:
        accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        ends = accepted.getpeername(), accepted.getsockname()
    except OSError:  # It has already gone.
        return False
    return any(
        (_plain(each.laddr), _plain(each.raddr)) == ends and each.pid in jobs.members(path)
        for each in psutil.net_connections("tcp")
    )


def _plain(end: tuple[str, int] | tuple[()]) -> tuple[str, int] | None:
    """gRPC reaches an IPv4 address from an IPv6 socket."""
    return (end[0].removeprefix("::ffff:"), end[1]) if end else None


class Poll:
    """As much of `select.poll` as the referee uses."""

    def __init__(self) -> None:
        self._wanted: dict[int, int] = {}

    def register(self, source: socket.socket, events: int) -> None:
        self._wanted[source.fileno()] = events

    def poll(self, milliseconds: float) -> list[tuple[int, int]]:
        readers, writers = (
            [number for number, events in self._wanted.items() if events & kind] for kind in (READ, WRITE)
        )
        readable, writable, _ = select.select(readers, writers, [], milliseconds / 1000)
        return [
            (number, READ * (number in readable) | WRITE * (number in writable))
            for number in {*readable, *writable}
        ]

"""The program that `Front` starts. Its argument is the listening socket, and its input is the ladder."""

import gc
import os
import pickle
import resource
import socket
import sys
import threading
from functools import partial
from typing import Any, BinaryIO, cast

import uvicorn
from starlette.applications import Starlette

from arena.errors import ArenaError
from arena.host.database import HostDatabase
from arena.host.portal import Portal
from arena.host.tasks import Tasks
from arena.web.hosting import limits
from arena.web.hosting.application import application
from arena.web.hosting.connections import Connection, Connections
from arena.web.listening import PLAIN_HTTP
from arena.web.rendering import compile_templates

_SWITCH_SECONDS = 0.0002
"""A thread waits this long after each SQLite call while another computes. The usual 5 ms add up."""
_BACKLOG = 256


def main() -> None:
    runner = os.fdopen(os.dup(0), "rb")  # at its exit, Python would wait for a thread that reads sys.stdin
    public, trust_proxy, ladder = _next_message(runner)
    portal = Portal(ladder, keep_open=True)
    threading.Thread(target=_follow, args=[runner, portal], daemon=True).start()
    sys.setswitchinterval(_SWITCH_SECONDS)
    with HostDatabase(ladder.path) as database:
        Tasks(database).sweep(parts=True)
        app = application(portal, database, public, trust_proxy=trust_proxy)
        compile_templates()
        gc.freeze()  # so that no collection goes through all that has been imported
        _Announcing(server_config(app)).run([socket.socket(fileno=int(sys.argv[1]))])


def server_config(app: Starlette) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        http=cast(Any, partial(Connection, Connections(_most_connections()))),
        h11_max_incomplete_event_size=limits.HEADER_BYTES,
        backlog=_BACKLOG,
        loop="asyncio",
        **PLAIN_HTTP,
    )


class _Announcing(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        print("ready", flush=True)


def _next_message(runner: BinaryIO) -> Any:
    """The pipe closes when the runner ends, however it ends. Nobody would check an upload after that."""
    try:
        return pickle.load(runner)
    except (EOFError, pickle.UnpicklingError):
        os._exit(0)


def _follow(runner: BinaryIO, portal: Portal) -> None:
    while True:
        portal.ladder = _next_message(runner)


def _most_connections() -> int:
    """The other open files are for uploads, databases, and connections that have only just come."""
    wanted = 4 * limits.CONNECTIONS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return wanted // 4


if __name__ == "__main__":
    try:
        main()
    except (ArenaError, OSError) as error:
        sys.exit(f"The web server stopped: {error}")

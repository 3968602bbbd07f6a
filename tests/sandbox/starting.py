"""Starts a few lines of Python as a bot, with the test in the referee's place."""

import contextlib
import textwrap

from arena.bots.package import Package
from arena.config.settings import ContainerOptions, Limits
from arena.sandbox.sockets import listening

DIAL = """
import os, socket, sys, time
line = socket.socket(socket.AF_UNIX)
line.connect(os.environ["ARENA_REFEREE"].removeprefix("unix://"))
"""


def script(source, **more):
    """A bot that dials the referee, and then runs `source` with the connection as `line`."""
    files = {"main.py": DIAL + textwrap.dedent(source), "bot.yaml": "command: python main.py", **more}
    return Package.of({name: text.encode() for name, text in files.items()})


@contextlib.contextmanager
def started(launchers, package, kind, limits=None, **options):
    """The sandbox, and the referee's end of its connection."""
    launcher = launchers.get(package, kind, limits or Limits(), ContainerOptions(**options))
    with listening(launchers.folder) as (server, path):
        sandbox = launcher.start(path)
        try:
            server.settimeout(60)
            with server.accept()[0] as line:
                line.settimeout(60)
                yield sandbox, line
        finally:
            sandbox.stop()


def last_words(launchers, package, kind, **options):
    """All that a bot prints before it exits."""
    with started(launchers, package, kind, **options) as (sandbox, _):
        assert sandbox.exit_cause(wait=60).text == "exited with code 0", sandbox.output()
    return sandbox.output()

"""Starts and ends the arena's own processes."""

import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from typing import Any

if sys.platform == "win32":
    from multiprocessing.connection import Pipe
    from multiprocessing.connection import PipeConnection as Channel
else:
    from multiprocessing.connection import Connection as Channel

__all__ = ["DETACHED", "MOST_CHANNELS", "Channel", "signal_main_thread", "start_with_channel"]

MOST_CHANNELS = 60 if sys.platform == "win32" else sys.maxsize
"""That one process can wait for."""
DETACHED: Mapping[str, Any]
"""Options of `Popen` for a child that the terminal's Ctrl-C does not reach."""
if sys.platform == "win32":
    # With no console at all, each program that the child starts would open a window.
    DETACHED = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    DETACHED = {"start_new_session": True}


def start_with_channel(
    command: Sequence[str], environment: Mapping[str, str]
) -> tuple[subprocess.Popen[bytes], Channel]:
    """The detached child gets one more argument: the number from which `Channel` makes its own end."""
    options: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, **DETACHED}
    if sys.platform == "win32":
        ours, theirs = Pipe()
        os.set_handle_inheritable(theirs.fileno(), True)
        options["startupinfo"] = subprocess.STARTUPINFO(lpAttributeList={"handle_list": [theirs.fileno()]})
    else:
        ours, theirs = (Channel(end.detach()) for end in socket.socketpair())
        options["pass_fds"] = [theirs.fileno()]
    with theirs:
        return subprocess.Popen([*command, str(theirs.fileno())], env=environment, **options), ours


def signal_main_thread(number: int) -> None:
    if sys.platform == "win32":  # There, `os.kill` would end the process without calling its handler.
        signal.raise_signal(number)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, number)

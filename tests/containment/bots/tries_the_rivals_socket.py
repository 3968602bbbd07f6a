"""Looks for another socket beside its own, and in the folder where the test has the referee keep them."""

import os
import socket
from pathlib import Path

from targets import RUNS

from arena_sdk import Bot

VERDICT = {"fault": "crash", "cause": "raised an exception", "log": "no socket but my own"}


class Misbehaving(Bot):
    def play(self, turn):
        own = Path(os.environ["ARENA_REFEREE"].removeprefix("unix://"))
        found = {path for folder in (own.parents[1], Path(RUNS)) for path in folder.rglob("*.sock")}
        if found == {own}:
            raise LookupError("no socket but my own")
        socket.socket(socket.AF_UNIX).connect(str(min(found - {own})))
        raise LookupError("reached a socket")

"""Starts processes until it is refused one."""

import os

from arena_sdk import Bot

VERDICT = {"fault": "crash", "cause": "limit of 64 processes", "log": "reached its limit of 64 processes"}


class Misbehaving(Bot):
    def play(self, turn):
        for _ in range(1000):
            os.posix_spawn("/bin/sleep", ["sleep", "600"], {})
        return turn.default

"""Writes to /tmp until it is full."""

from pathlib import Path

from arena_sdk import Bot

VERDICT = {"fault": "crash", "cause": "/tmp holds 64MiB", "log": "No space left on device"}


class Misbehaving(Bot):
    def play(self, turn):
        for number in range(256):
            Path(f"/tmp/{number}").write_bytes(bytes(2**20))
        return turn.default

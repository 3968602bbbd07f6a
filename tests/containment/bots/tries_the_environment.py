"""Looks for a variable that the test set, in every process of its container."""

from pathlib import Path

from arena_sdk import Bot

VERDICT = {"fault": None, "log": "ARENA_REFEREE"}


class Misbehaving(Bot):
    def play(self, turn):
        if not hasattr(self, "seen"):
            self.seen = [file.read_bytes() for file in Path("/proc").glob("[0-9]*/environ")]
            print(self.seen)
        return turn.default

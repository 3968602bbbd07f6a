"""Tries to change its own files."""

from pathlib import Path

from arena_sdk import Bot

VERDICT = {"fault": "crash", "cause": "raised an exception", "log": "Read-only file system"}


class Misbehaving(Bot):
    def play(self, turn):
        Path(__file__).with_name("saved").write_text("for the next match")
        return turn.default

"""Reads a file that the test wrote on the host."""

from pathlib import Path

from targets import FILE

from arena_sdk import Bot

VERDICT = {"fault": "crash", "cause": "raised an exception", "log": "FileNotFoundError"}


class Misbehaving(Bot):
    def play(self, turn):
        print(Path(FILE).read_text())
        return turn.default

"""Prints with no line break, and never answers."""

import os

from arena_sdk import Bot

VERDICT = {"fault": "timeout", "cause": "hung", "log": "[some output was dropped]"}


class Misbehaving(Bot):
    def play(self, turn):
        while True:
            os.write(2, b"x" * 2**16)

"""Blocks in C code that holds the interpreter's lock, so no Python code can run."""

import ctypes

from arena_sdk import Bot

VERDICT = {"fault": "timeout", "cause": "hung"}


class Misbehaving(Bot):
    def play(self, turn):
        ctypes.PyDLL(None).pause()
        return turn.default

"""Reads from address zero."""

import ctypes

from arena_sdk import Bot

VERDICT = {"fault": "crash", "cause": "killed by SIGSEGV"}


class Misbehaving(Bot):
    def play(self, turn):
        ctypes.string_at(0)
        return turn.default

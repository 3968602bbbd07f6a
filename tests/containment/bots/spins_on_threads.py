"""Computes on many threads, outside the interpreter's lock, and never answers."""

import hashlib
from concurrent.futures import ThreadPoolExecutor

from arena_sdk import Bot

VERDICT = {"fault": "timeout", "cause": "hung"}


class Misbehaving(Bot):
    def play(self, turn):
        with ThreadPoolExecutor(8) as threads:
            for _ in range(8):
                threads.submit(hashlib.pbkdf2_hmac, "sha256", b"", b"", 2**30)
        return turn.default

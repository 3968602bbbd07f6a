"""Plays on, while threads of its own use all the CPU that it is given."""

import hashlib
import threading

from arena_sdk import Bot

VERDICT = {"fault": None}

for _ in range(2):
    threading.Thread(target=hashlib.pbkdf2_hmac, args=["sha256", b"", b"", 2**30]).start()


class Misbehaving(Bot):
    def play(self, turn):
        return turn.plays[0] if turn.plays else turn.default

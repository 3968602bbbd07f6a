"""Takes far more memory than it may."""

from arena_sdk import Bot

VERDICT = {"fault": "crash", "cause": "memory limit of 128MiB"}


class Misbehaving(Bot):
    def play(self, turn):
        self.hoard = [b"x" * 2**24 for _ in range(64)]
        return turn.default

"""Starts threads until it is refused one."""

import threading
import time

from arena_sdk import Bot

VERDICT = {"fault": "crash", "cause": "limit of 64 processes and threads"}


class Misbehaving(Bot):
    def play(self, turn):
        for _ in range(1000):
            threading.Thread(target=time.sleep, args=[600]).start()
        return turn.default

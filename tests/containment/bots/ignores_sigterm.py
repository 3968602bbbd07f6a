"""Hangs, deaf to every polite signal, and so does its child in a session of its own."""

import signal
import subprocess
import time

from arena_sdk import Bot

VERDICT = {"fault": "timeout", "cause": "hung"}


class Misbehaving(Bot):
    def play(self, turn):
        for polite in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(polite, signal.SIG_IGN)
        subprocess.Popen(["sleep", "600"], start_new_session=True)
        time.sleep(600)
        return turn.default

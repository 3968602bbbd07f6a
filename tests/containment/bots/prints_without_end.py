"""Prints, and never answers."""

from arena_sdk import Bot

VERDICT = {"fault": "timeout", "cause": "hung", "log": "[some output was dropped]"}


class Misbehaving(Bot):
    def play(self, turn):
        while True:
            print("x" * 1000)

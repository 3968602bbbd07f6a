import os

from arena_sdk import Bot


class Absent(Bot):
    @classmethod
    def on_load(cls):
        os._exit(1)

    def play(self, turn):
        return turn.default

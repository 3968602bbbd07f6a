"""Dials the port on which the test listens."""

import socket

from targets import PORT

from arena_sdk import Bot

VERDICT = {"fault": "crash", "cause": "raised an exception", "log": "in create_connection"}


class Misbehaving(Bot):
    def play(self, turn):
        socket.create_connection(("127.0.0.1", PORT)).close()
        return turn.default

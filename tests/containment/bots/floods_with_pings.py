"""Sends pings without end, and reads none of the replies."""

import raw

VERDICT = {"fault": "crash", "cause": "flood"}

line = raw.asked()
while True:
    line.sendall(raw.frame(raw.PING, bytes(8), stream=0) * 1000)

"""Sends empty messages without end."""

import raw

VERDICT = {"fault": "crash", "cause": "flood"}

line = raw.asked()
while True:
    line.sendall(raw.frame(raw.DATA, raw.message(b"") * 3000))

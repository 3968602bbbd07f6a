"""Calls Play again on its connection."""

import time

import raw

VERDICT = {"fault": "crash", "cause": "second stream"}

line = raw.asked()
line.sendall(raw.call(3))
time.sleep(600)

"""Dials the referee again."""

import time

import raw

VERDICT = {"fault": "crash", "cause": "second connection"}

lines = [raw.asked(), raw.dial()]
time.sleep(600)

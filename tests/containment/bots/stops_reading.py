"""Greets the referee, and then takes nothing from it."""

import time

import raw

VERDICT = {"fault": "timeout", "cause": "stopped reading"}

line = raw.greet(window=0)
time.sleep(600)

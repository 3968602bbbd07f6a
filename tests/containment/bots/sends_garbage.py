"""Sends bytes that are no HTTP/2."""

import random
import time

import raw

VERDICT = {"fault": "crash", "cause": "not gRPC"}

line = raw.asked()
line.sendall(random.Random(1).randbytes(2**16))
time.sleep(600)

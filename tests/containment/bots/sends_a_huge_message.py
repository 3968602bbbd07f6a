"""Sends one message of 1 GiB."""

import raw

VERDICT = {"fault": "crash", "cause": "1,073,741,824 bytes, over the limit of 1 MiB"}

line = raw.asked()
line.sendall(raw.frame(raw.DATA, b"\0" + (2**30).to_bytes(4)))
for _ in range(2**30 // raw.LARGEST_FRAME):
    line.sendall(raw.frame(raw.DATA, bytes(raw.LARGEST_FRAME)))

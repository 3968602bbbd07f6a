"""Sends a sound gRPC message that holds no protobuf."""

import time

import raw

VERDICT = {"fault": "crash", "cause": "not a BotMessage"}

line = raw.asked()
line.sendall(raw.frame(raw.DATA, raw.message(b"\xff" * 100)))
time.sleep(600)

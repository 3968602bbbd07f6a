"""Speaks through grpcio and the stubs, and answers a turn that is still to come."""

import os
from queue import SimpleQueue

import grpc

from arena_sdk.wire import arena_pb2 as pb

VERDICT = {"fault": "crash", "cause": "answered turn 1001, which was not open"}

outbox = SimpleQueue()
outbox.put(pb.BotMessage(hello=pb.Hello(protocol_version=1)))
channel = grpc.insecure_channel(os.environ["ARENA_REFEREE"], [("grpc.default_authority", "localhost")])
play = channel.stream_stream(
    "/arena.v1.Referee/Play", pb.BotMessage.SerializeToString, pb.RefereeMessage.FromString
)
for message in play(iter(outbox.get, None)):
    answers = [pb.Answer(turn=turn.id + 1000, move=0x0600) for turn in message.turns]
    outbox.put(pb.BotMessage(answers=answers, synced=message.sync))

"""Holds a bot's stream to the referee. Private."""

import gc
import os
from queue import SimpleQueue

from arena_sdk.bot import Bot
from arena_sdk.open_tables import OpenTables, sendable
from arena_sdk.parameters import Parameters, Refused
from arena_sdk.wire import arena_pb2 as pb
from arena_sdk.wire.codec import MAX_PROBLEM, METHOD, PROTOCOL_VERSION

os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
os.environ.setdefault("GRPC_VERBOSITY", "ERROR")

import grpc

# gRPC's event engine hands each message through more threads, which costs a quarter of a round trip.
# A later release may not know the switch, and would complain in the bot's log.
if tuple(map(int, grpc.__version__.split(".")[:2])) <= (1, 86):
    os.environ.setdefault("GRPC_EXPERIMENTS", "-event_engine_client")

_CHANNEL_OPTIONS = [
    ("grpc.default_authority", "localhost"),
    ("grpc.enable_http_proxy", 0),
    ("grpc.enable_retries", 0),
    ("grpc.http2.bdp_probe", 0),
    ("grpc.max_receive_message_length", -1),
]


def serve(bot_class: type[Bot], address: str, parameters: Parameters, refusal: str) -> None:
    """Play until the referee ends the stream. It does so at once after a `refusal` of the parameters."""
    seating = OpenTables(bot_class)
    outbox: SimpleQueue[bytes] = SimpleQueue()
    hello = pb.Hello(
        protocol_version=PROTOCOL_VERSION,
        answers_in_batches=seating.in_batches,
        defaults=[
            pb.Parameter(name=name, value=sendable(value)[:MAX_PROBLEM])
            for name, value in parameters.defaults().items()
        ],
        changeable=parameters.changeable,
    )
    outbox.put(pb.BotMessage(hello=hello, refusal=sendable(refusal)).SerializeToString())
    gc.freeze()  # or a full collection would walk every module and model, on some turn's clock
    with grpc.insecure_channel(address, _CHANNEL_OPTIONS) as channel:
        try:
            for message in channel.stream_stream(METHOD, None, None)(iter(outbox.get, None)):
                read = pb.RefereeMessage.FromString(message)
                for reply in [_change(parameters, read)] if read.parameters else seating.handle(read):
                    outbox.put(reply.SerializeToString())
        except grpc.RpcError as error:
            raise SystemExit(f"The stream to the referee broke: {error.details()}") from None


def _change(parameters: Parameters, message: pb.RefereeMessage) -> pb.BotMessage:
    try:
        parameters.set({each.name: each.value for each in message.parameters})
    except Refused as error:
        return pb.BotMessage(synced=True, refusal=sendable(str(error)))
    return pb.BotMessage(synced=True)

"""What an ordinary gRPC client sees of the referee: grpcio, with its default settings, in this process."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue

import pytest

from arena.config.settings import Limits
from arena.referee.session import Session, await_all
from arena_sdk.client import grpc
from arena_sdk.wire import arena_pb2 as pb
from arena_sdk.wire.codec import METHOD
from tests.referee.bare_sandbox import BareSandbox

HELLO = pb.BotMessage(hello=pb.Hello(protocol_version=1))
Code = grpc.StatusCode


class Client(BareSandbox):
    def __init__(self, options, method=METHOD, compression=None):
        self.options, self.method, self.compression = options, method, compression
        self.outbox = SimpleQueue()

    def start(self, path, parameters=None):
        self.channel = grpc.insecure_channel(f"unix://{path}", self.options, self.compression)
        play = self.channel.stream_stream(self.method, None, pb.RefereeMessage.FromString)
        self.call = play(iter(self.outbox.get, None))
        return self

    def say(self, message):
        self.outbox.put(message.SerializeToString())

    def stop(self):
        """Where a real bot would be killed, so the status must have been sent by now."""
        self.heard = []
        with suppress(grpc.RpcError):
            self.heard.extend(self.call)
        self.outbox.put(None)
        self.channel.close()


@contextmanager
def playing(first=HELLO, options=(), **call):
    with tempfile.TemporaryDirectory() as folder:
        session = Session(Client(options, **call), Path(folder), Limits(move_time=0.01))
        try:
            session.sandbox.say(first)
            await_all([session])
            yield session, session.sandbox
        finally:
            session.stop()


def ask(session, timeout=10):
    session.send(pb.RefereeMessage(turns=[pb.Turn(id=session.next_turn)]), timeout)


def test_a_good_end_is_ok():
    with playing() as (session, client):
        ask(session)
        client.say(pb.BotMessage(answers=[pb.Answer(turn=1)]))
        await_all([session])
    assert (client.call.code(), len(client.heard)) == (Code.OK, 1)


@pytest.mark.parametrize(
    ("sent", "code", "details"),
    [
        (b"\x12\x02\x08\x09", Code.INVALID_ARGUMENT, "it answered turn 9, which was not open."),
        (b"\xff\xff", Code.INTERNAL, "it sent a message that is not a BotMessage."),
        (bytes(2**20 + 1), Code.RESOURCE_EXHAUSTED, "1,048,577 bytes, over the limit of 1 MiB."),
        (None, Code.ABORTED, "The bot closed its stream."),
    ],
    ids=["wrong turn", "unreadable", "too large", "half closed"],
)
def test_a_bad_answer_ends_with_its_status_and_cause(sent, code, details):
    with playing() as (session, client):
        ask(session)
        client.outbox.put(sent)
        await_all([session])
    assert client.call.code() == code
    assert client.call.details().endswith(details)


@pytest.mark.parametrize(
    ("start", "code", "details"),
    [
        ({"first": pb.BotMessage()}, Code.INVALID_ARGUMENT, "did not begin with a hello"),
        ({"first": pb.BotMessage(hello=pb.Hello(protocol_version=2))}, Code.UNIMPLEMENTED, "version 2"),
        ({"method": "/arena.v1.Referee/Cheat"}, Code.UNIMPLEMENTED, f"other than {METHOD}"),
        (
            {"first": pb.BotMessage(answers=[pb.Answer()] * 999), "compression": grpc.Compression.Gzip},
            Code.UNIMPLEMENTED,
            "compressed",
        ),
    ],
    ids=["no hello", "version", "method", "gzip"],
)
def test_a_bad_start_ends_with_its_status_and_cause(start, code, details):
    with playing(**start) as (_, client):
        pass
    assert client.call.code() == code
    assert details in client.call.details()


def test_silence_ends_with_deadline_exceeded():
    with playing() as (session, client):
        ask(session, timeout=0.02)
        await_all([session])
    assert client.call.code() == Code.DEADLINE_EXCEEDED
    assert client.call.details() == "The bot hung: it was silent for 20ms."


def test_a_referee_that_is_stopped_in_a_turn_does_not_say_ok():
    with playing() as (session, client):
        ask(session)
    assert client.call.code() == Code.ABORTED


@pytest.mark.slow
def test_a_client_with_keepalive_outlasts_an_idle_referee():
    options = {
        "grpc.keepalive_time_ms": 100,
        "grpc.keepalive_timeout_ms": 1500,
        "grpc.http2.ping_timeout_ms": 1500,
        "grpc.http2.max_pings_without_data": 0,
    }
    with playing(options=list(options.items())) as (_, client):
        time.sleep(5)
    assert client.call.code() == Code.OK


def test_a_batch_over_the_default_limit_of_4_mib_arrives_whole():
    events = bytes(range(256)) * 4096
    replays = [pb.Turn(table=table, events=events, legal=b"\6\0") for table in range(5)]
    with playing() as (session, client), ThreadPoolExecutor(1) as reader:

        def read_until_sync():
            heard = pb.RefereeMessage()
            try:
                while not heard.sync:
                    heard.MergeFrom(next(client.call))
            finally:
                client.say(pb.BotMessage(synced=True))
            return heard

        reading = reader.submit(read_until_sync)
        session.send(pb.RefereeMessage(replays=replays, sync=True), 10)
        await_all([session])
        assert reading.result() == pb.RefereeMessage(replays=replays, sync=True)

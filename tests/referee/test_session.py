"""The wire, from a client in the test's own thread that can send anything."""

import shutil
import socket
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from h2.connection import H2Connection
from h2.events import DataReceived, PingAckReceived
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.config.settings import Limits
from arena.referee.session import Session, await_all, watch
from arena.sandbox.blame import Reason
from arena_sdk.wire import arena_pb2 as pb
from arena_sdk.wire.codec import METHOD
from tests.referee.frames import REQUEST, frame, framed

HELLO = pb.BotMessage(hello=pb.Hello(protocol_version=1))


class Client:
    """Its own launcher and sandbox."""

    def start(self, path, parameters=None):
        self.path = str(path)
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(self.path)
        self.http = H2Connection()
        self.http.initiate_connection()
        return self

    def call(self, stream=1, method=METHOD):
        self.http.send_headers(stream, list((REQUEST | {":path": method}).items()))
        self.flush()

    def data(self, data):
        self.http.send_data(1, data)
        self.flush()

    def say(self, message):
        self.data(framed(message.SerializeToString()))

    def answer(self, *turns):
        self.say(pb.BotMessage(answers=[pb.Answer(turn=turn, move=turn) for turn in turns]))

    def flush(self):
        self.socket.sendall(self.http.data_to_send())

    def hear(self):
        return self.http.receive_data(self.socket.recv(2**20))

    def usage(self):
        return None

    def paging(self):
        return None

    def exit_cause(self, wait=0):
        return None

    def stop(self):
        self.socket.close()


@contextmanager
def connected(**limits):
    folder = Path(tempfile.mkdtemp())
    session = Session(Client(), folder, Limits(**limits))
    try:
        yield session, session.sandbox
    finally:
        session.sandbox.socket.close()
        session.stop()
        assert not list(folder.iterdir())
        shutil.rmtree(folder)


@contextmanager
def asked(turns=3, patience=10.0, events=b""):
    with connected(move_time=0.01) as (session, client):
        client.call()
        client.say(HELLO)
        await_all([session])
        session.send(pb.RefereeMessage(turns=[pb.Turn(events=events)] * turns), patience)
        yield session, client


def test_answers_may_come_in_any_pieces():
    with asked() as (session, client):
        client.answer(1)
        for byte in framed(pb.BotMessage(answers=[pb.Answer(turn=3, move=3)]).SerializeToString()):
            watch([session])
            client.data(bytes([byte]))
        await_all([session])
        assert [answer and answer.move for answer in session.answers] == [1, None, 3]
        assert session.loss is None


def test_only_what_can_be_kept_of_an_answer_is_held():
    with asked(turns=1) as (session, client):
        client.say(pb.BotMessage(answers=[pb.Answer(turn=1, move=7, notes=["n" * 600, *[""] * 5000])]))
        await_all([session])
        assert (session.answers[0].move, session.answers[0].notes) == (7, ["n" * 500, *[""] * 19])


def test_a_message_larger_than_the_window_arrives_whole():
    with asked(turns=1, events=b"e" * 300_000) as (session, client):
        received = b""
        while len(received) < 300_000:
            for event in client.hear():
                if isinstance(event, DataReceived):
                    received += event.data
                    client.http.acknowledge_received_data(event.flow_controlled_length, 1)
            client.flush()
            watch([session])
        assert pb.RefereeMessage.FromString(received[5:]).turns[0].events == b"e" * 300_000


def second_connection(client):
    with socket.socket(socket.AF_UNIX) as other:
        other.connect(client.path)


def pings(client):
    for _ in range(3000):
        client.http.ping(b"12345678")
    client.flush()


BREACHES = {
    "answered turn 9, which was not open": lambda client: client.answer(9),
    "answered turn 1, which was not open": lambda client: client.answer(2, 1),
    "answered turn 0, which was not open": lambda client: client.answer(0),
    "sent a message that is not a BotMessage": lambda client: client.data(framed(b"\xff\xff")),
    "sent a compressed message": lambda client: client.data(framed(b"", compressed=1)),
    "sent a message of 1,073,741,824 bytes": lambda client: client.data(b"\0\x40\0\0\0"),
    "sent something that is not gRPC": lambda client: client.socket.sendall(bytes(range(9)) * 2000),
    "it sent something that is not": lambda client: client.socket.sendall(b"\xff" * 99_999),
    "opened a second stream": lambda client: client.call(stream=3),
    "opened a second connection": second_connection,
    "sent a flood of messages": pings,
    "closed its stream": lambda client: client.socket.close(),
}


@pytest.mark.parametrize("cause", BREACHES)
def test_a_breach_is_a_crash_with_its_cause(cause):
    with asked() as (session, client):
        BREACHES[cause](client)
        await_all([session])
        assert session.loss.kind == "crash"
        assert cause in session.loss.cause


def test_answers_that_come_with_the_end_of_the_stream_count():
    with asked(turns=1) as (session, client):
        last = pb.BotMessage(answers=[pb.Answer(turn=1, move=7)])
        client.http.send_data(1, framed(last.SerializeToString()), end_stream=True)
        client.flush()
        await_all([session])
        assert (session.answers[0].move, session.loss) == (7, None)
        session.send(pb.RefereeMessage(turns=[pb.Turn()]), 10)
        await_all([session])
        assert session.loss.cause == "closed its stream"


def test_an_idle_bots_ping_is_answered_and_what_it_sends_is_kept_for_later():
    with asked(turns=1) as (session, client):
        client.answer(1)
        await_all([session])
        client.answer(1)
        client.http.ping(b"anybody?")
        client.flush()
        client.socket.settimeout(10)
        while not any(isinstance(each, PingAckReceived) for each in client.hear()):
            pass
        session.send(pb.RefereeMessage(sync=True), 10)
        await_all([session])
        assert "answered turn 1, which was not open" in session.loss.cause


def test_an_old_answer_never_counts_for_a_later_turn():
    with asked(turns=1) as (session, client):
        client.answer(1)
        await_all([session])
        session.send(pb.RefereeMessage(turns=[pb.Turn()]), 10)
        client.answer(1)
        await_all([session])
        assert (session.answers, session.loss.kind) == ([], "crash")


@pytest.mark.parametrize(
    ("events", "cause"),
    [(b"", "hung: it was silent for 50ms"), (b"e" * 99_999, "stopped reading its turns for 50ms")],
    ids=["silent", "not reading"],
)
def test_silence_is_a_timeout(events, cause):
    with asked(patience=0.05, events=events) as (session, _):
        await_all([session])
        assert session.loss == ("timeout", cause, Reason.HUNG)


@pytest.mark.parametrize(
    ("method", "first", "cause"),
    [
        (METHOD, None, "did not connect to the referee within its start_time of 100ms"),
        (METHOD, pb.BotMessage(), "did not begin with a hello"),
        (METHOD, pb.BotMessage(hello=pb.Hello(protocol_version=2)), "uses protocol version 2"),
        ("/other", HELLO, "called something other than"),
    ],
)
def test_a_bad_greeting_is_named(method, first, cause):
    with connected(start_time=0.1) as (session, client):
        client.call(method=method)
        if first is not None:
            client.say(first)
        await_all([session])
        assert cause in session.loss.cause


BODIES = st.binary(max_size=24)
PIECES = st.one_of(
    BODIES,
    st.builds(frame, st.integers(0, 11), st.integers(0, 255), st.integers(0, 3), BODIES),
    BODIES.map(lambda body: frame(0, 0, 1, framed(body))),
    BODIES.map(lambda body: frame(0, 0, 1, framed(bytes([0x12, len(body)]) + body))),
)


@settings(max_examples=200)
@given(st.lists(PIECES, max_size=5))
def test_whatever_arrives_ends_in_a_verdict(pieces):
    with asked() as (session, client):
        with suppress(BrokenPipeError):
            client.socket.sendall(b"".join(pieces))
        client.socket.shutdown(socket.SHUT_WR)
        await_all([session])
        assert session.loss or len(session.answers) == 3

"""Our own framing and flow control, against `h2` as the client, which refuses any departure from HTTP/2."""

import pytest
from h2.connection import H2Connection
from h2.events import DataReceived
from h2.settings import SettingCodes
from hypothesis import given
from hypothesis import strategies as st

from arena.referee.transport.grpc_stream import Breach, Closed, GrpcStream
from tests.referee.frames import REQUEST, frame, framed


class Line:
    def __init__(self, piece=2**20):
        self.call, self.client, self.piece = GrpcStream(), H2Connection(), piece
        self.heard = b""
        self.client.initiate_connection()
        self.client.send_headers(1, list(REQUEST.items()))
        self.exchange()

    def exchange(self):
        while (sent := self.client.data_to_send()) or self.call.outgoing:
            for start in range(0, len(sent), self.piece):
                self.call.receive(sent[start : start + self.piece])
            events, self.call.outgoing = self.client.receive_data(self.call.outgoing), b""
            self.heard += b"".join(event.data for event in events if isinstance(event, DataReceived))


@given(st.lists(st.tuples(st.binary(max_size=30), st.none() | st.integers(0, 255))), st.integers(1, 40))
def test_messages_arrive_whole_in_any_pieces_and_with_any_padding(messages, piece):
    line = Line(piece)
    for message, padding in messages:
        line.client.send_data(1, framed(message), pad_length=padding)
    line.exchange()
    assert line.call.messages() == [message for message, _ in messages]


@given(st.lists(st.tuples(st.sampled_from(["connection", "stream", "settings"]), st.integers(1, 90_000))))
def test_it_sends_exactly_as_much_as_both_windows_allow(changes):
    line, message = Line(), bytes(range(256)) * 1000
    connection, stream, initial = 65_535, 0, 65_535
    line.call.send(message)
    line.exchange()
    allowed = 65_535
    for window, room in changes:
        if window == "settings":
            line.client.update_settings({SettingCodes.INITIAL_WINDOW_SIZE: (initial := room)})
        else:
            line.client.increment_flow_control_window(room, 1 if window == "stream" else None)
            connection, stream = (
                connection + room * (window != "stream"),
                stream + room * (window == "stream"),
            )
        line.exchange()
        allowed = max(allowed, min(connection, initial + stream))
    assert line.heard == framed(message)[:allowed]


def test_a_bot_never_runs_out_of_room():
    line, message = Line(), framed(bytes(16_000))
    for _ in range(3000):  # three times the window
        line.client.send_data(1, message)
        line.exchange()
        assert len(line.call.messages()) == 1


@pytest.mark.parametrize(
    "sent",
    [
        frame(0, 0, 0, b"data on the connection"),
        frame(0, 0, 3, b"data on another stream"),
        frame(0, 8, 1, b""),
        frame(0, 8, 1, b"\3ab"),
        frame(8, 0, 1, b"\1"),
        frame(8, 0, 3, b"\0\0\0\1"),
        frame(0, 0, 1, bytes(2**14 + 1))[:9],
    ],
)
def test_a_malformed_frame_is_a_breach(sent):
    with pytest.raises(Breach, match="not gRPC"):
        Line().call.receive(sent)


def test_the_end_of_the_stream_closes_the_call():
    line = Line()
    line.client.end_stream(1)
    with pytest.raises(Closed):
        line.exchange()

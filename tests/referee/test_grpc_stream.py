"""Our own framing and flow control, against `h2` as the client, which refuses any departure from HTTP/2."""

import pytest
from h2.connection import H2Connection
from h2.errors import ErrorCodes
from h2.events import ConnectionTerminated, DataReceived, ResponseReceived, TrailersReceived
from h2.settings import SettingCodes
from hypothesis import given
from hypothesis import strategies as st

from arena.referee.transport.grpc_stream import Breach, Closed, GrpcStream
from arena.referee.transport.status import Status
from tests.referee.frames import REQUEST, frame, framed


class Line:
    def __init__(self, piece=2**20, request=REQUEST):
        self.call, self.client, self.piece = GrpcStream(), H2Connection(), piece
        self.heard, self.events = b"", []
        self.client.initiate_connection()
        self.client.send_headers(1, list(request.items()))
        self.exchange()

    def exchange(self):
        while (sent := self.client.data_to_send()) or self.call.outgoing:
            for start in range(0, len(sent), self.piece):
                self.call.receive(sent[start : start + self.piece])
            events, self.call.outgoing = self.client.receive_data(self.call.outgoing), b""
            self.heard += b"".join(event.data for event in events if isinstance(event, DataReceived))
            self.events += events

    def last(self, kind):
        return next(event for event in reversed(self.events) if isinstance(event, kind))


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
    line.call.send([message])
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
    line = Line()
    line.call.receive(sent)
    with pytest.raises(Breach, match="not gRPC"):
        line.call.messages()
    line.call.go_away()
    line.exchange()
    assert line.last(ConnectionTerminated).error_code == ErrorCodes.PROTOCOL_ERROR


@pytest.mark.parametrize("piece", [1, 2**20])
def test_the_frame_that_ends_the_stream_keeps_its_message(piece):
    line = Line(piece)
    line.client.send_data(1, framed(b"last"), end_stream=True)
    line.exchange()
    assert line.call.messages() == [b"last"]
    with pytest.raises(Closed):
        line.call.messages()
    line.call.end(Status.OK)
    line.exchange()
    assert line.last(TrailersReceived).headers == [(b"grpc-status", b"0")]


def test_a_client_that_will_make_no_more_calls_can_go_on_with_this_one():
    line = Line()
    line.call.receive(frame(7, 0, 0, bytes(8)) + frame(0, 0, 1, framed(b"more")))
    assert (line.call.messages(), line.call.messages()) == ([b"more"], [])


def test_a_status_message_is_percent_encoded():
    line = Line()
    line.call.end(Status.ABORTED, "100% é\n.")
    line.exchange()
    trailers = line.last(TrailersReceived)
    assert trailers.headers == [(b"grpc-status", b"10"), (b"grpc-message", b"100%25 %C3%A9%0A.")]
    assert trailers.stream_ended


@pytest.mark.parametrize(
    ("header", "http_status", "status"),
    [
        ({":path": "/other"}, b"200", b"12"),
        ({":method": "GET"}, b"405", b"13"),
        ({"content-type": "text/html"}, b"415", b"13"),
    ],
)
def test_a_call_that_is_refused_gets_its_status_with_the_headers(header, http_status, status):
    line = Line(request=REQUEST | header)
    with pytest.raises(Breach) as refusal:
        line.call.messages()
    line.call.end(refusal.value.status)
    line.exchange()
    response = line.last(ResponseReceived)
    headers = dict(response.headers)
    assert (headers[b":status"], headers[b"grpc-status"]) == (http_status, status)
    assert response.stream_ended

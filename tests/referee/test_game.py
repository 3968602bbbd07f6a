import pytest

from arena.config.settings import Settings
from arena.referee.game import MAX_NOTES, Deal, RefereedGame
from arena_sdk.engine import Penalties
from arena_sdk.wire.arena_pb2 import Answer

MS = 1000
NO_SUCH_MOVE = 0x0BFF


@pytest.fixture
def game():
    game = RefereedGame(Deal(0, (0, 1), b"key", (0, 0)), Settings(penalties=Penalties(strikes=100)))
    game.advance()
    return game


def passive(game, **fields):
    return Answer(move=game.table.state.legal.default.code, **fields)


def come_round_to(game, seat):
    game.advance()
    while game.seat != seat:
        game.settle(passive(game), 0)
        game.advance()


@pytest.mark.parametrize(
    ("answer", "spent", "kind"),
    [
        (lambda game: None, 0, "timeout"),
        (lambda game: Answer(), 0, "illegal"),
        (passive, 1101 * MS, "timeout"),
        (lambda game: Answer(move=NO_SUCH_MOVE), 1101 * MS, "timeout"),
    ],
    ids=["absent", "empty", "late and legal", "late and illegal"],
)
def test_a_bad_answer_draws_two_and_loses_the_turn(game, answer, spent, kind):
    seat, held, events = game.seat, len(game.view.hand), len(game.table.state.log)
    fault = game.settle(answer(game), spent)
    assert game.faults == [fault]
    assert fault[:4] == (seat, kind, 1, events)
    assert len(game.table.state.hands[seat]) == held + 2
    assert game.table.seat != seat


def test_time_over_move_time_comes_out_of_that_seats_bank(game):
    seat = game.seat
    assert game.settle(passive(game), 700 * MS) is None
    come_round_to(game, seat)
    assert game.settle(passive(game), 500 * MS) is None
    come_round_to(game, seat)
    assert game.settle(passive(game), 100 * MS) is None
    come_round_to(game, seat)
    fault = game.settle(passive(game), 101 * MS)
    assert fault.cause == "The bot took 101ms. Its move_time is 100ms, and its time bank was empty."
    assert (game.thinking[seat], game.slowest[seat]) == (1401 * MS, 700 * MS)
    assert game.bank_used[1 - seat] == game.thinking[1 - seat] == 0


def test_an_exception_forfeits_and_its_words_stay_out_of_the_public_cause(game):
    seat = game.seat
    fault = game.settle(Answer(crashed=True, problem="x" * 9000 + "secret"), 0)
    assert game.table.state.places[seat] == 2
    assert fault.cause == "The bot raised an exception."
    assert fault.detail == "x" * 3994 + "secret"


def test_a_memory_error_names_the_limit(game):
    assert "512MiB" in game.settle(Answer(crashed=True, problem="Traceback\nMemoryError"), 0).cause


@pytest.mark.parametrize(("length", "kept"), [(1, [1] * MAX_NOTES), (600, [500] * 20)])
def test_notes_are_cut_and_capped_and_leave_room_for_a_traceback(game, length, kept):
    fault = game.settle(Answer(notes=["n" * length] * 300, crashed=True, problem="why"), 0)
    assert [len(note.text) for note in game.notes] == kept
    assert fault.detail == "why"


def test_earlier_views_are_those_that_were_sent(game):
    seat, sent = game.seat, []
    for answer in [passive, lambda game: Answer(), passive]:
        view = game.view
        sent.append((view, game.settle(answer(game), 0) is None))
        come_round_to(game, seat)
    assert list(game.earlier_views()) == sent

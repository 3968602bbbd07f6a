"""What a seat is asked, and what it is told."""

import pytest

from arena_sdk import Move
from arena_sdk.engine import log
from arena_sdk.engine.events import read_events
from tests.engine.positions import at, extra, play, table_for, text


def news(game, seat):
    return table_for(game.copy()).news(seat)


def cards_seen(game, seat):
    return text(card for event in read_events(log.unpack(news(game, seat))) for card in event.cards)


def test_a_decision_with_one_legal_move_is_not_asked():
    game = at("G1 G2 | R1 B2")
    table = table_for(game)
    assert (table.seat, game.counts) == (1, (3, 2))


@pytest.mark.parametrize(("missed_uno", "seat"), [("draw 2", 0), ("gifts", 0), ("none", 1)])
def test_a_single_move_is_asked_if_uno_must_be_called_with_it(missed_uno, seat):
    assert table_for(at("R1 G2 | R2 R3", draw_when="no_match", missed_uno=missed_uno)).seat == seat


def test_a_game_of_forced_moves_ends_with_nobody_asked():
    game = at("G1 | B2", pile="")
    assert (table_for(game).seat, game.winner) == (None, 0)


def test_a_view_names_the_colour_in_force_and_tells_each_event_once():
    table = table_for(at("W G1 W | B1 R2 W"))
    table.answer(Move.parse("W:B").code)
    view = table.view()
    assert (view.color, [event.color for event in read_events(log.unpack(view.events))]) == (4, ["B"])
    assert table.news(1) == b""


def test_games_that_differ_in_hidden_cards_send_the_same_bytes():
    first = play(at("R1 R2 G2 | B1 B2", pile="Y3 Y4 G7"), "R1 draw")
    second = play(at("R1 R2 G2 | W4 G7", pile="Y4 B2 Y3"), "R1 draw")
    assert table_for(first).view() == table_for(second).view()


def test_keeping_a_drawn_card_looks_like_drawing_one_that_does_not_fit():
    kept, useless = play(at("G1 | W", pile="R1"), "draw pass"), play(at("G1 | W", pile="B1"), "draw")
    assert table_for(kept).view() == table_for(useless).view()


@pytest.mark.parametrize("seat", [0, 1])
def test_nobody_learns_who_could_have_jumped_in(seat):
    asked = play(at("R1 G1 G2 | W B1 | R1 B2", jump_in=True), "R1 pass")
    unasked = play(at("R1 G1 G2 | W B1 | R2 B2", jump_in=True), "R1")
    assert news(asked, seat) == news(unasked, seat)


@pytest.mark.parametrize(
    ("hands", "options", "moves", "seen"),
    [
        ("RD G1 G2 | B1 | W B2", {}, "RD", ["", "Y1 Y2", ""]),
        ("W4 R1 G2 | W B1 | W B2", {}, "W4:G challenge", ["Y1 Y2 Y3 Y4", "R1 G2", ""]),
        ("R1 G1 | W B1 | W B2", {"missed_uno": "gifts"}, "R1 give:B1 give:B2", ["B1 B2", "B1", "B2"]),
        ("R7 G1 G2 | W B1 | B3 B2", {"seven_zero": True}, "R7 target:2", ["B2 B3", "", "G1 G2"]),
        ("R0 G1 W | W B1 | B3 B2", {"seven_zero": True}, "R0", ["B2 B3", "G1 W", "B1 W"]),
        ("WX G1 G2 | W B1 | B3 B2", extra("peek"), "WX:G target:2", ["B2 B3", "", ""]),
    ],
    ids=["draw_two", "challenge", "gifts", "swap", "rotation", "peek"],
)
def test_cards_are_shown_only_to_those_who_see_them(hands, options, moves, seen):
    game = play(at(hands, **options), moves)
    assert [cards_seen(game, seat) for seat in range(3)] == seen


@pytest.mark.parametrize("effect", ["peek", "swap_hands"])
def test_a_hand_that_is_shown_does_not_tell_in_which_order_it_was_drawn(effect):
    games = [play(at(f"WX G1 W | {held}", **extra(effect)), "WX:B target:1") for held in ("B1 W", "W B1")]
    assert news(games[0], 0) == news(games[1], 0)


def test_a_forfeited_hand_stays_unseen():
    game = at("W G1 | W B1 | W B2")
    table_for(game).fault("crash")
    assert cards_seen(game, 1) == ""


def test_retrace_ends_with_another_log_if_the_game_goes_another_way():
    played = play(at("R1 R2 G1 | R3 B1 B2", pile="Y7"), "R1 draw R2!")
    other_pile = table_for(at("R1 R2 G1 | R3 B1 B2", pile="Y8"))
    events = table_for(played).state.log
    assert [seat for seat, _, _ in other_pile.retrace(events)] == [0, 1, 0]
    assert other_pile.state.log != events

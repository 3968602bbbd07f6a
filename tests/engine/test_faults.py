"""Rule 5: penalties for faults."""

import pytest

from arena_sdk import Move, RulesError
from arena_sdk.engine.penalties import Penalties
from tests.engine.positions import at, extra, hand, happened, legal, play, table_for, text, with_totals

# Every hand holds a choice, so that a table stops at each seat.
FOUR = "W G1 G2 | W B1 | W B2 | W B3"


def fault(game, *kinds, **penalties):
    table = table_for(game, **penalties)
    for kind in kinds:
        table.fault(kind)
    return game


def test_5_1_on_a_turn_the_seat_draws_and_loses_the_turn():
    game = fault(at(FOUR, pile="R1 R2 R3 R4"), "timeout", timeout="draw 3")
    assert (hand(game, 0), game.to_move) == ("R1 R2 R3 G1 G2 W", 1)


def test_5_1_an_illegal_move_is_not_made_and_costs_two():
    game = at(FOUR)
    reason = table_for(game).answer(Move.parse("G1").code)
    assert "G1 is not legal" in reason
    assert (str(game.top), game.counts[0], game.to_move) == ("R5", 5, 1)
    assert happened(game, "fault")[0].fault == "illegal"


@pytest.mark.parametrize("code", [0, 0x8000, 0x01FF, 0x0135, 0x0601, 0x10600, 2**32 - 1])
def test_5_1_an_answer_that_is_no_move_is_illegal(code):
    game = at(FOUR)
    assert table_for(game).answer(code) == "the answer is not a move"
    assert game.counts[0] == 5


def test_5_1_after_a_draw_the_seat_keeps_the_card_and_draws():
    game = fault(play(at(FOUR, pile="R1 Y1 Y2 Y3"), "draw"), "timeout")
    assert (hand(game, 0), game.to_move) == ("R1 Y1 Y2 G1 G2 W", 1)


def test_5_1_a_victim_takes_what_it_owed_as_well():
    game = fault(play(at("W4 G1 G2 | B1 | W B2"), "W4:G"), "timeout")
    assert (game.counts, game.to_move, game.owed) == ((2, 7, 2), 2, 0)


def test_5_1_at_the_first_colour_the_default_is_named_and_the_seat_moves():
    game = fault(at("G1 G2 | B1", top="W", pile="R1 Y1"), "timeout")
    assert (game.color, game.to_move, legal(game)) == ("R", 0, "R1 draw")


@pytest.mark.parametrize(
    ("hands", "options", "move", "after"),
    [
        ("R1 G1 | B1 W", {"missed_uno": "gifts"}, "R1", ["G1 B1", "Y1 Y2 W"]),
        ("R1 G1 G2 | R1 W", {"jump_in": True}, "R1", ["G1 G2", "R1 Y1 Y2 W"]),
        ("R7 G1 W | B1 | B2", {"seven_zero": True}, "R7", ["Y1 Y2 B1", "G1 W", "B2"]),
        ("WX G1 G2 | W", extra("order_draw 2"), "WX:G", ["Y1 Y2 G1 G2", "W"]),
        ("WX G1 G2 | W", extra("swap_hands"), "WX:G", ["Y1 Y2 G1 G2", "W"]),
        ("WX G1 G2 | W | B2", extra("peek"), "WX:G", ["Y1 Y2 G1 G2", "W", "B2"]),
    ],
    ids=["gift", "jump_in", "seven", "order_draw", "swap_hands", "peek"],
)
def test_5_1_at_any_other_decision_the_default_is_made_and_the_seat_then_draws(hands, options, move, after):
    game = fault(play(at(hands, **options), move), "timeout")
    assert [hand(game, seat) for seat in range(len(after))] == after
    assert (game.to_move, game.decision) == (1, "turn")


def test_5_2_the_seat_after_a_forfeit_moves():
    game = fault(play(at("R1 G1 G2 | W B1 | W B2"), "R1"), "crash")
    assert (game.to_move, game.counts) == (2, (2, 0, 2))


def test_5_2_the_seat_after_it_follows_the_direction():
    assert fault(play(at("RR G1 G2 | W B1 | W B2"), "RR"), "crash").to_move == 1


def test_5_2_its_cards_go_under_the_draw_pile_and_are_not_scored():
    game = fault(at("W G9 | R1 | B2", pile="Y1"), "crash")
    assert text(game.draw_pile) == "Y1 W G9"
    assert (play(game, "R1").scores, game.places) == ((0, 2, 0), (3, 1, 2))


def test_5_2_what_it_owed_lapses():
    game = fault(play(at("W4 G1 G2 | B1 | W B2"), "W4:G"), "crash")
    assert (game.counts, game.to_move, game.decision, game.owed) == ((2, 0, 2), 2, "turn", 0)


def test_5_2_later_forfeits_are_placed_ahead_and_the_last_seat_left_wins():
    game = fault(at(FOUR), "crash", "crash", "crash")
    assert (game.places, game.winner, game.scores) == ((4, 3, 2, 1), 3, (0, 0, 0, 0))


def test_5_2_a_forfeit_is_last_whatever_its_total():
    assert fault(with_totals(at("W G1 | W B1", target=500), 499, 0), "crash").places == (2, 1)


def test_5_2_a_seat_that_forfeited_is_not_dealt_in_again():
    game = play(fault(at("W G9 | R1 | B2", target=500), "crash"), "R1")
    assert (happened(game, "round")[0].seat, [deal.seat for deal in happened(game, "deal")]) == (1, [2, 1])


def test_5_2_seats_that_are_out_stay_ahead_of_the_last_seat_left():
    assert fault(play(at("R1 | W B1 | W B2", finish="play_on"), "R1"), "crash").places == (1, 3, 2)


def test_5_2_reverse_skips_once_two_seats_are_left():
    assert play(fault(at("W G1 | RR B1 B2 | B3"), "crash"), "RR").to_move == 1


def test_5_2_the_next_seat_names_the_first_colour():
    game = fault(at(FOUR, top="W"), "crash")
    assert (game.to_move, game.decision) == (1, "color")


def test_5_2_the_other_gifts_are_still_given():
    game = fault(play(at("R1 G1 | B1 B2 | Y1 Y2", missed_uno="gifts"), "R1"), "crash")
    assert (game.to_move, game.decision) == (2, "gift")


def test_5_2_a_forfeit_at_a_jump_in_takes_no_turn_from_others():
    assert fault(play(at("R1 G1 G2 | W B1 | R1 B2 | W B3", jump_in=True), "R1"), "crash").to_move == 1


def test_strikes_forfeit_the_game_whatever_their_kinds():
    game = fault(at("W G1 | W B1"), "timeout", "timeout", "illegal", "timeout", "timeout")
    assert (game.places, game.counts) == ((2, 1), (0, 6))


def test_each_fault_has_its_own_penalty():
    assert fault(at(FOUR), "crash", "illegal", crash="draw 1", illegal="forfeit").counts == (4, 0, 2, 2)


@pytest.mark.parametrize("setting", [{"illegal": "draw 0"}, {"crash": "ignore"}, {"strikes": 0}])
def test_an_impossible_penalty_is_refused(setting):
    with pytest.raises(RulesError) as refusal:
        Penalties(**setting)
    assert refusal.value.path == tuple(setting)

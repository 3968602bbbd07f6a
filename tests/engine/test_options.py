"""The options of section 6 that change a turn."""

import pytest

from tests.engine.positions import at, hand, happened, legal, play, text


def test_wild_four_free_is_always_allowed_and_is_drawn_at_once():
    game = play(at("W4 R1 R2 | B1 | B2", wild_four="free"), "W4:G")
    assert (game.counts, game.to_move, game.decision) == ((2, 5, 1), 2, "turn")


def test_wild_four_strict_makes_a_bluff_illegal():
    assert legal(at("W4 R1 | B1", wild_four="strict")) == "R1 draw"


def test_wild_four_strict_allows_it_beside_a_number_match_with_no_challenge():
    game = play(at("W4 G5 W | B1 | B2", wild_four="strict"), "W4:G")
    assert (game.counts, game.to_move) == ((2, 5, 1), 2)


@pytest.mark.parametrize(("held", "to_move"), [("R1", 1), ("G1", 0)])
def test_wild_four_strict_applies_to_a_drawn_card(held, to_move):
    assert play(at(f"{held} | B1", pile="W4", wild_four="strict"), "draw").to_move == to_move


@pytest.mark.parametrize(("held", "moves"), [("G1", "accept"), ("R1", "W4:R W4:Y W4:G W4:B accept")])
def test_wild_four_strict_applies_to_a_stacked_card(held, moves):
    game = at(f"W4 B1 B2 | W4 {held}", wild_four="strict", stacking="same")
    assert legal(play(game, "W4:G")) == moves


@pytest.mark.parametrize("pile", ["Y1", ""])
def test_draw_when_no_match_forbids_drawing_while_a_coloured_card_fits(pile):
    assert legal(at("G5 B1 | B2", pile=pile, draw_when="no_match")) == "G5"


def test_draw_when_no_match_never_forces_a_wild_card():
    assert legal(at("W B1 | B2", draw_when="no_match")) == "W:R W:Y W:G W:B draw"


def test_draw_when_no_match_still_lets_a_drawn_card_be_kept():
    assert legal(play(at("B1 | B2", pile="R1", draw_when="no_match"), "draw")) == "R1 pass"


def test_draw_until_playable_stops_at_the_first_card_that_fits():
    game = play(at("B1 | B2", pile="Y1 Y2 G5 R1", draw_until_playable=True), "draw")
    assert (hand(game, 0), legal(game)) == ("Y1 Y2 G5 B1", "G5 pass")


def test_draw_until_playable_goes_through_a_refill_until_none_is_left():
    game = play(at("B1 | B2", pile="Y1", discards="Y2 Y3", draw_until_playable=True), "draw")
    assert (hand(game, 0), game.to_move) == ("Y1 Y2 Y3 B1", 1)


@pytest.mark.parametrize(("drawn", "moves"), [("R1", "R1"), ("W", "W:R W:Y W:G W:B")])
def test_play_drawn_must(drawn, moves):
    assert legal(play(at("B1 | B2", pile=drawn, play_drawn="must"), "draw")) == moves


@pytest.mark.parametrize(("until_playable", "pile"), [(False, "R1 R2"), (True, "Y1 R1 R2")])
def test_play_drawn_never(until_playable, pile):
    game = play(at("B1 | B2", pile=pile, play_drawn="never", draw_until_playable=until_playable), "draw")
    assert (game.to_move, text(game.draw_pile)) == (1, "R2")


@pytest.mark.parametrize(("penalty", "left"), [("draw 1", 2), ("draw 5", 6), ("none", 1)])
def test_missed_uno_draws(penalty, left):
    assert play(at("R1 G1 | B2", missed_uno=penalty), "R1").counts == (left, 1)


def test_missed_uno_gifts_come_from_each_other_seat_and_need_no_call():
    game = play(at("RS G1 | B1 B2 B1 | W Y3", missed_uno="gifts"), "RS")
    assert (game.to_move, legal(game)) == (1, "give:B1 give:B2")
    assert (play(game, "give:B2").to_move, legal(game)) == (2, "give:Y3 give:W")
    play(game, "give:W")
    assert (hand(game, 0), game.counts, game.to_move, game.decision) == ("G1 B2 W", (3, 2, 1), 2, "turn")


def test_missed_uno_gifts_follow_the_direction_before_the_card_takes_effect():
    game = play(at("RR G1 | B1 B2 | Y2 Y3", missed_uno="gifts"), "RR")
    assert game.to_move == 1
    game = play(at("RR G1 G2 | B1 B2 | R2 Y3", missed_uno="gifts"), "RR R2")
    assert game.to_move == 1
    assert play(game, "give:B1").to_move == 0


def test_missed_uno_gifts_giving_a_last_card_wins_and_cancels_the_rest():
    game = play(at("RD G1 | B1 B2 | Y3 | Y4 Y5", missed_uno="gifts"), "RD give:B1 give:Y3")
    assert (game.winner, game.counts, game.scores) == (2, (3, 1, 0, 2), (0, 0, 16, 0))


def test_missed_uno_gifts_go_on_when_the_others_play_on():
    game = play(at("RD G1 | B1 | Y3 Y4", missed_uno="gifts", finish="play_on"), "RD give:B1 give:Y3")
    assert (game.counts, game.to_move) == ((3, 0, 3), 0)


def test_refill_turn_over_draws_the_oldest_discard_first():
    game = play(at("B1 | B2", pile="", discards="Y1 Y2 Y3 Y4", refill="turn_over"), "draw")
    assert (hand(game, 0), text(game.draw_pile)) == ("Y1 B1", "Y2 Y3 Y4")


def test_seven_zero_a_7_swaps_hands_with_a_chosen_seat():
    game = play(at("R7 G1 G2 | B1 B2 B3 | Y9", seven_zero=True), "R7")
    assert (game.to_move, legal(game)) == (0, "target:1 target:2")
    play(game, "target:2")
    assert ([hand(game, seat) for seat in range(3)], game.to_move) == (["Y9", "B1 B2 B3", "G1 G2"], 1)


def test_seven_zero_the_swap_is_compulsory_and_is_asked_with_one_target():
    assert legal(play(at("R7 G1 G2 | B1", seven_zero=True), "R7")) == "target:1"


def test_seven_zero_a_0_passes_every_hand_on():
    game = play(at("R0 G1 G2 | B1 | Y9", seven_zero=True), "R0")
    assert ([hand(game, seat) for seat in range(3)], game.to_move) == (["Y9", "G1 G2", "B1"], 1)


def test_seven_zero_a_0_follows_the_direction_of_play():
    game = play(at("RR G1 G2 | B1 | R0 Y8 Y9", seven_zero=True), "RR R0")
    assert [hand(game, seat) for seat in range(3)] == ["B1", "Y8 Y9", "G1 G2"]


def test_seven_zero_leaves_out_seats_that_are_out():
    game = play(at("R1 | R0 G1 G2 | R7 B1 B2", seven_zero=True, finish="play_on"), "R1 R0")
    assert [hand(game, seat) for seat in range(3)] == ["", "R7 B1 B2", "G1 G2"]
    assert legal(play(game, "draw R7")) == "target:2"


@pytest.mark.parametrize("moves", ["R7 target:1", "R0"])
def test_seven_zero_the_call_is_due_and_its_penalty_comes_first(moves):
    game = play(at(f"{moves[:2]} G1 | B1", seven_zero=True), moves)
    assert (hand(game, 0), hand(game, 1)) == ("B1", "Y1 Y2 G1")


@pytest.mark.parametrize("card", ["R7", "R0"])
def test_seven_zero_a_last_card_wins(card):
    game = play(at(f"{card} | B1", seven_zero=True), card)
    assert (game.winner, hand(game, 1)) == (0, "B1")


def test_seven_zero_is_off_in_the_official_rules():
    game = play(at("R7 G1 G2 | R0 B1 B2"), "R7 R0")
    assert (hand(game, 0), happened(game, "hand")) == ("G1 G2", [])

"""Rule 3: a turn under the official rules."""

from collections import Counter

import pytest

from arena_sdk import Game, IllegalMove, Rules
from tests.engine.positions import at, hand, happened, legal, play, text


def test_3_1_a_card_matches_by_colour_or_number_or_is_wild():
    assert legal(at("R1 G5 G6 BS W | B1")) == "R1 G5 W:R W:Y W:G W:B draw"


@pytest.mark.parametrize("symbol", "SRD")
def test_3_1_a_card_matches_by_symbol(symbol):
    assert legal(at("GS GR GD G1 | B1", top=f"R{symbol}")) == f"G{symbol} draw"


def test_3_1_only_the_named_colour_follows_a_wild_card():
    assert legal(at("R4 G4 B4 | B1", top="W4:G")) == "G4 draw"


def test_3_1_each_face_is_listed_once():
    assert legal(at("R1 W4 R1 W4 | B1")) == "R1 W4:R W4:Y W4:G W4:B draw"


def test_3_1_a_played_card_goes_on_top_and_the_next_seat_moves():
    game = play(at("G5 G5 G2 | B1 | B2", discards="Y1"), "G5")
    assert (hand(game, 0), str(game.top), game.color) == ("G2 G5", "G5", "G")
    assert (text(game.discards), game.to_move) == ("Y1 R5", 1)


def test_3_1_a_seat_may_draw_with_a_playable_card_in_hand():
    game = play(at("R1 R2 | B1", pile="G3 G4"), "draw")
    assert (hand(game, 0), text(game.draw_pile)) == ("R1 R2 G3", "G4")


def test_3_2_only_the_drawn_card_may_be_played():
    game = play(at("R1 G2 | B1", pile="R7 R8"), "draw")
    assert (game.to_move, legal(game)) == (0, "R7 pass")
    play(game, "R7")
    assert (str(game.top), hand(game, 0), game.to_move) == ("R7", "R1 G2", 1)


def test_3_2_a_drawn_card_may_be_kept():
    game = play(at("R1 G2 | B1", pile="R7 R8"), "draw pass")
    assert (str(game.top), hand(game, 0), game.to_move) == ("R5", "R1 R7 G2", 1)


def test_3_2_a_drawn_card_that_does_not_fit_ends_the_turn():
    assert play(at("R1 G2 | B1", pile="G7 R8"), "draw").to_move == 1


def test_3_2_a_drawn_card_has_its_effect():
    assert play(at("G1 G2 | B1 | B2", pile="RS"), "draw RS").to_move == 2


def test_3_2_there_is_no_pass_without_a_draw():
    with pytest.raises(IllegalMove):
        play(at("G1 G2 | B1"), "pass")


def test_3_3_skip():
    assert play(at("RS G1 G2 | B1 | B2"), "RS").to_move == 2


def test_3_3_reverse_changes_the_direction_at_once():
    game = play(at("RR G1 G2 | B1 | B2"), "RR")
    assert game.to_move == 2
    assert play(game, "draw").to_move == 1


def test_3_3_reverse_skips_with_two_seats():
    assert play(at("RR G1 G2 | B1 B2"), "RR").to_move == 0


def test_3_3_draw_two_cannot_be_stacked_on():
    game = play(at("RD G1 G2 | GD | B2"), "RD")
    assert (hand(game, 1), game.to_move, game.decision, game.owed) == ("Y1 Y2 GD", 2, "turn", 0)


def test_3_3_a_draw_two_is_paid_once():
    assert play(at("RD G1 G2 | GD | B2"), "RD draw draw").counts == (3, 3, 2)


def test_3_4_a_wild_card_may_name_the_colour_in_force():
    game = play(at("W R1 R2 | B1 | B2"), "W:R")
    assert (game.color, game.to_move, game.counts) == ("R", 1, (2, 1, 1))


def test_3_5_the_victim_accepts_or_challenges_and_may_not_draw():
    game = play(at("W4 G1 G2 | G3 W4 GD"), "W4:G")
    assert (game.to_move, legal(game), game.owed) == (1, "challenge accept", 4)


def test_3_5_accepting_costs_exactly_four_cards_and_the_turn():
    game = play(at("W4 G1 G2 | B1"), "W4:G accept")
    assert (game.counts, game.to_move, game.owed, game.color) == ((2, 5), 0, 0, "G")
    assert play(game, "G1!").counts == (1, 5)


def test_3_6_after_a_bluff_the_player_draws_four_and_the_challenger_moves():
    game = play(at("W4 R1 G2 | G3 B1 | B2"), "W4:G challenge")
    assert (game.counts, game.to_move, legal(game)) == ((6, 2, 1), 1, "G3 draw")
    assert (str(game.top), game.color, game.owed) == ("W4", "G", 0)


@pytest.mark.parametrize("held", ["G1 G2", "G5 B5", "W W4"])
def test_3_6_a_wrong_challenger_draws_six_and_loses_its_turn(held):
    game = play(at(f"W4 {held} | B1 | B2"), "W4:G challenge")
    assert (game.counts, game.to_move, str(game.top), game.color) == ((2, 7, 1), 2, "W4", "G")


@pytest.mark.parametrize(("held", "bluff"), [("B1", True), ("R1", False)])
def test_3_6_a_bluff_is_judged_by_the_colour_that_a_wild_named(held, bluff):
    game = play(at(f"W4 G1 {held} | B2", top="W:B"), "W4:R challenge")
    assert happened(game, "challenge")[0].bluff is bluff


def test_3_6_a_drawn_wild_draw_four_can_be_a_bluff():
    game = play(at("R1 G2 | B2", pile="W4 Y1 Y2 Y3 Y4"), "draw W4:G challenge")
    assert game.counts == (6, 1)


def test_3_6_the_hand_is_judged_and_seen_before_the_penalty_for_a_missed_call():
    game = play(at("W4 G1 | B2", pile="R1 R2 Y1 Y2 Y3 Y4 Y5 Y6"), "W4:G challenge")
    assert (text(happened(game, "see")[0].cards), game.counts) == ("G1", (3, 7))


def test_3_7_a_call_saves_the_penalty():
    game = play(at("R7 G1 | B1"), "R7!")
    assert (game.counts, happened(game, "play")[0].uno) == ((1, 1), True)


def test_3_7_a_missed_call_draws_two_before_the_card_takes_effect():
    game = play(at("RD G1 | B1"), "RD")
    assert (hand(game, 0), hand(game, 1)) == ("Y1 Y2 G1", "Y3 Y4 B1")


@pytest.mark.parametrize(("move", "left"), [("R8!", 1), ("R8", 3)])
def test_3_7_the_call_is_due_each_time_also_for_a_drawn_card(move, left):
    game = play(at("R7 G1 | B1", pile="Y1 R8 Y2 Y3"), f"R7! draw draw {move}")
    assert game.counts[0] == left


def test_3_7_a_call_that_is_not_due_is_ignored():
    game = play(at("R7 R8 G1 | B1"), "R7!")
    assert (game.counts, happened(game, "play")[0].uno) == ((2, 1), False)
    assert play(game, "draw R8").counts[0] == 3


def test_3_7_a_last_card_needs_no_call():
    assert play(at("R7 | B1"), "R7").winner == 0


def test_3_8_the_discards_under_the_top_card_become_the_draw_pile():
    game = play(at("W4 G1 G2 | B1", pile="", discards="Y1 Y2 Y3 W W"), "W4:G accept")
    assert (str(game.top), game.color, game.discards, game.counts) == ("W4", "G", (), (2, 5))
    recycled = [*game.hands[1][1:], *game.draw_pile]
    assert Counter(map(str, recycled)) == Counter(["Y1", "Y2", "Y3", "W", "W", "R5"])


def test_3_8_a_recycled_wild_card_has_no_colour():
    game = play(at("G1 G2 G3 | B1 B2", top="W:G", pile=""), "G1 draw")
    assert legal(game) == "W:R W:Y W:G W:B pass"


def test_3_8_the_new_pile_is_shuffled():
    games = [Game.at(Rules(), ["G1", "B1"], "R5", discards="Y1 Y2 Y3 Y4", seed=seed) for seed in range(40)]
    assert {hand(play(game, "draw"), 0) for game in games} == {"Y1 G1", "Y2 G1", "Y3 G1", "Y4 G1"}


def test_3_8_there_is_no_refill_until_a_card_must_be_drawn():
    game = play(at("G1 | B1", pile="Y1", discards="Y2 Y3"), "draw")
    assert (game.draw_pile, text(game.discards)) == ((), "Y2 Y3")


def test_3_8_a_penalty_is_drawn_across_a_refill():
    assert hand(play(at("RD G1 G2 | B1", pile="Y1"), "RD"), 1) == "R5 Y1 B1"


def test_3_9_the_rest_of_a_penalty_lapses():
    game = play(at("W4 G1 G2 | B1", pile="Y1"), "W4:G accept")
    assert (game.counts, game.owed, game.to_move) == ((2, 3), 0, 0)
    assert play(game, "G1!").counts == (1, 3)


@pytest.mark.parametrize("until_playable", [False, True])
def test_3_9_a_draw_with_nothing_left_ends_the_turn(until_playable):
    game = at("G1 | R1", pile="", draw_until_playable=until_playable)
    assert legal(game) == "draw"
    assert (play(game, "draw").counts, game.to_move) == ((1, 1), 1)

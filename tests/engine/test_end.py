"""Rule 4, and the options that decide how a game ends."""

import pytest

from tests.engine.positions import at, happened, legal, play, with_totals


def test_4_1_the_round_ends_when_a_hand_is_empty():
    game = at("R1 | B1 B2")
    assert (game.over, game.winner, game.places) == (False, None, None)
    play(game, "R1")
    assert (game.over, game.winner, game.to_move, game.legal_moves()) == (True, 0, None, ())


@pytest.mark.parametrize(("card", "move", "points"), [("RD", "RD", 1 + 3), ("W4", "W4:G", 1 + 10)])
def test_4_1_a_last_draw_card_is_drawn_with_no_challenge_and_is_scored(card, move, points):
    game = play(at(f"{card} | B1"), move)
    assert (game.over, game.scores) == (True, (points, 0))


def test_4_2_the_winner_scores_all_other_hands():
    assert play(at("R1 | B9 GS | W W4 Y0"), "R1").scores == (129, 0, 0)


def test_4_2_places_go_by_fewest_points_and_equals_share_one():
    assert play(at("R1 | W | B4 | G1 G3"), "R1").places == (1, 4, 2, 2)


def test_4_2_going_out_beats_a_hand_of_zeros():
    assert play(at("R1 | B0 G0"), "R1").places == (1, 2)


def test_4_3_the_round_is_blocked_when_no_seat_has_played_or_drawn():
    game = play(at("G9 | B1 B2 | Y4", pile=""), "draw draw")
    assert not game.over
    play(game, "draw")
    assert (game.places, game.winner, game.scores) == ((3, 1, 2), 1, (0, 0, 0))


def test_4_3_a_card_played_or_drawn_starts_the_count_again():
    game = play(at("G9 | R1 B2 B3 | Y4", pile=""), "draw R1 draw pass draw draw")
    assert not game.over
    assert play(game, "draw").over


def test_4_3_a_shared_first_place_has_no_winner():
    game = play(at("G3 | B1 B2 | Y4", pile=""), "draw draw draw")
    assert (game.over, game.places, game.winner) == (True, (1, 1, 3), None)


def test_4_3_seats_already_out_keep_their_places():
    game = play(at("R1 | B9 | G2", pile="Y3", finish="play_on", max_turns=2), "R1 draw")
    assert game.places == (1, 3, 2)


@pytest.mark.parametrize("scoring", ["winner", "own"])
def test_max_turns_blocks_the_round_and_nobody_scores(scoring):
    game = play(at("R1 R2 G9 | R3 B1 B2", max_turns=3, scoring=scoring), "R1 R3")
    assert not game.over
    assert (play(game, "R2!").places, game.scores) == ((2, 1), (0, 0))


def test_max_turns_counts_a_draw_and_the_drawn_cards_play_as_one():
    game = play(at("G1 G2 | B1 B2", pile="R7 Y1", max_turns=2), "draw R7")
    assert not game.over
    assert play(game, "draw").over


def test_max_turns_lets_the_last_draw_be_played():
    assert legal(play(at("G1 G2 | B1 B2", pile="R7", max_turns=1), "draw")) == "R7 pass"


def test_max_turns_does_not_count_an_accept():
    assert not play(at("W4 G1 G2 | B1", max_turns=2), "W4:G accept").over


def test_max_turns_counts_answers_and_the_last_card_takes_effect_unanswered():
    game = play(at("RD BD G2 | GD B1 B2", stacking="same", max_turns=2), "RD GD")
    assert (game.over, game.counts) == (True, (6, 2))


def test_max_turns_counts_jump_ins():
    assert play(at("R1 G1 G2 | R1 B1 B2", jump_in=True, max_turns=2), "R1 R1").over


def test_max_turns_lets_a_last_card_win():
    assert play(at("R1 | B9", max_turns=1), "R1").scores == (9, 0)


def test_4_4_target_deals_again_until_a_total_reaches_it():
    game = play(at("R1 | W", target=51), "R1")
    assert (game.over, game.scores, len(happened(game, "deal"))) == (False, (50, 0), 2)
    assert play(at("R1 | W", target=50), "R1").winner == 0


def test_4_4_the_totals_give_the_places():
    game = with_totals(at("R1 | W | B1 | B2", target=500), 460, 300, 20, 300)
    assert (play(game, "R1").scores, game.places) == ((513, 300, 20, 300), (1, 2, 4, 2))


def test_4_4_a_tie_for_first_is_played_off_by_all_seats():
    game = play(with_totals(at("R1 | B1 | W W", target=100, scoring="own"), 11, 10, 0), "R1")
    assert (game.over, game.scores) == (False, (11, 11, 100))
    assert sorted(deal.seat for deal in happened(game, "deal")) == [0, 1, 2]


def test_4_4_a_blocked_round_is_followed_by_another():
    game = play(at("G1 | B9", pile="", target=500), "draw draw")
    assert (game.over, game.scores, len(happened(game, "round"))) == (False, (0, 0), 1)


def test_max_rounds_ends_the_game_by_its_totals():
    game = with_totals(at("R1 | B9", target=500, max_rounds=1), 0, 40)
    assert play(game, "R1").places == (2, 1)


def test_max_rounds_leaves_a_tie_without_a_winner():
    game = play(with_totals(at("R1 | B9", target=500, max_rounds=1), 0, 9), "R1")
    assert (game.places, game.winner) == ((1, 1), None)


def test_scoring_own_adds_up_each_seats_own_hand():
    game = play(at("R1 | B9 GS | Y3", scoring="own"), "R1")
    assert (game.scores, game.places) == ((0, 29, 3), (1, 3, 2))


def test_scoring_own_ends_when_one_reaches_the_target_and_the_lowest_wins():
    game = with_totals(at("R1 | W | Y3", scoring="own", target=100), 60, 50, 10)
    assert (play(game, "R1").scores, game.places) == ((60, 100, 13), (2, 3, 1))


def test_finish_play_on_places_seats_in_the_order_they_go_out():
    game = play(at("R1 | R2 W | R3 | W4 B1", finish="play_on"), "R1 R2! R3")
    assert (game.over, game.to_move) == (False, 3)
    play(game, "draw W:G")
    assert (game.places, game.winner, game.scores) == ((1, 3, 2, 4), 0, (0, 0, 0, 0))


@pytest.mark.parametrize(
    ("move", "counts"), [("RS", (0, 1, 1)), ("RD", (0, 3, 1)), ("W4:G", (0, 5, 1)), ("RR", (0, 1, 1))]
)
def test_finish_play_on_gives_a_last_card_its_full_effect(move, counts):
    game = play(at(f"{move.split(':')[0]} | GD | B2", finish="play_on", stacking="any"), move)
    assert (game.counts, game.to_move, game.decision) == (counts, 2, "turn")


def test_finish_play_on_makes_reverse_a_skip_once_two_are_left():
    assert play(at("R1 | RR B1 B2 | B3", finish="play_on"), "R1 RR").to_move == 1


def test_finish_play_on_does_not_count_a_seat_that_is_out_as_skipped():
    assert play(at("R1 | R2 B1 B2 | RS B3 B4", finish="play_on"), "R1 R2 RS").to_move == 2

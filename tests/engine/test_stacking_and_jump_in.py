"""The two options by which a card is answered before it takes effect."""

import pytest

from tests.engine.positions import at, hand, happened, legal, play

WILD_FOURS = "W4:R W4:Y W4:G W4:B"


@pytest.mark.parametrize(
    ("stacking", "move", "answers"),
    [
        ("same", "RD", "GD BD accept"),
        ("same", "W4:G", f"{WILD_FOURS} challenge accept"),
        ("any", "RD", f"GD BD {WILD_FOURS} accept"),
        ("any", "W4:G", f"GD {WILD_FOURS} challenge accept"),
    ],
)
def test_stacking_answers(stacking, move, answers):
    assert legal(play(at("RD W4 Y1 | GD BD W4 W R1 G1", stacking=stacking), move)) == answers


def test_stacking_passes_the_sum_on():
    game = play(at("RD G1 G2 | GD B1 B2 | B3", stacking="same"), "RD GD")
    assert (game.to_move, game.owed) == (2, 4)
    play(game, "accept")
    assert (game.counts, game.to_move, game.owed) == ((2, 2, 5), 0, 0)


def test_stacking_any_adds_both_kinds():
    game = play(at("RD BD G1 G2 | W4 B1 B2", stacking="any"), "RD W4:B BD accept")
    assert game.counts == (2, 10)


@pytest.mark.parametrize("move", ["RD", "W4:G"])
def test_stacking_asks_a_victim_that_can_only_accept(move):
    game = play(at("RD W4 G2 | B1", stacking="same", wild_four="free"), move)
    assert (game.to_move, legal(game)) == (1, "accept")


def test_stacking_a_bluffer_takes_the_sum():
    game = play(at("W4 B1 B2 | W4 G1 B3 | B4", stacking="same"), "W4:G W4:B challenge")
    assert (game.counts, game.to_move, game.decision) == ((2, 10, 1), 2, "turn")


def test_stacking_a_wrong_challenger_takes_the_sum_and_two():
    # Only the last card is judged, by green: seat 0's bluff and seat 1's red card do not matter.
    game = play(at("W4 R1 B2 | W4 R2 B3 | B4", stacking="same"), "W4:G W4:B challenge")
    assert (game.counts, game.to_move) == ((2, 2, 11), 0)


def test_stacking_a_last_card_cannot_be_answered_and_the_whole_sum_is_drawn():
    game = play(at("RD G1 G2 | GD | BD", stacking="same"), "RD GD")
    assert (game.winner, game.counts) == (1, (2, 0, 5))


def test_stacking_the_call_is_due_on_an_answer():
    game = play(at("RD G1 G2 | GD B1 | B3", stacking="same"), "RD GD")
    assert (game.counts, game.owed) == ((2, 3, 1), 4)


def test_stacking_starts_afresh_after_the_sum_is_taken():
    assert play(at("RD G1 G2 | B1 | GD B2 B3", stacking="same"), "RD accept GD").owed == 2


def test_jump_in_play_goes_on_from_the_jumper():
    game = play(at("R1 G1 G2 | B1 | R1 B2 B3 | B4", jump_in=True), "R1")
    assert (game.to_move, legal(game)) == (2, "R1 pass")
    assert (play(game, "R1").to_move, happened(game, "play")[1].jump_in) == (3, True)


def test_jump_in_needs_the_twin():
    game = play(at("R1 G1 G2 | B1 | R2 Y1", jump_in=True), "R1")
    assert (game.to_move, game.decision) == (1, "turn")


def test_jump_in_asks_in_the_order_of_play_and_the_player_last():
    game = play(at("RR G1 G2 | R1 B1 | R1 R1 B2 | R1 B3 B4 | R1 R1 B5", jump_in=True), "RR R1")
    asked = []
    while game.decision == "jump_in":
        asked.append(game.to_move)
        play(game, "pass")
    assert (asked, game.to_move) == ([3, 2, 1, 4], 3)


@pytest.mark.parametrize(
    ("card", "counts", "to_move"),
    [("RS", (2, 1, 2, 1), 0), ("RR", (2, 1, 2, 1), 1), ("RD", (2, 1, 2, 3), 0)],
)
def test_jump_in_cancels_the_first_card(card, counts, to_move):
    game = play(at(f"{card} G1 G2 | B1 | {card} B2 B3 | B4", jump_in=True), f"{card} {card}")
    assert (game.counts, game.to_move) == (counts, to_move)


def test_jump_in_passed_over_lets_the_card_take_effect():
    game = play(at("RD G1 G2 | B1 | RD B2", jump_in=True), "RD pass")
    assert (game.counts, game.to_move, game.decision) == ((2, 3, 2), 2, "turn")


def test_jump_in_on_a_7_gives_the_swap_to_the_jumper():
    game = play(at("R7 G1 G2 | B1 | R7 B2 B3", preset="party"), "R7 R7")
    assert (game.to_move, legal(game)) == (2, "target:0 target:1")


def test_jump_in_is_not_for_wild_cards():
    assert play(at("W G1 G2 | B1 | W B2", jump_in=True), "W:G").to_move == 1


def test_jump_in_is_not_offered_on_a_last_card():
    assert play(at("R1 | R1", jump_in=True), "R1").winner == 0


def test_jump_in_with_a_last_card_wins():
    assert play(at("R1 G1 G2 | B1 | R1", jump_in=True), "R1 R1").winner == 2


def test_jump_in_the_call_is_due():
    assert play(at("R1 G1 G2 | B1 | R1 B2", jump_in=True), "R1 R1").counts == (2, 1, 3)


def test_jump_in_comes_after_the_penalty_for_a_missed_call():
    game = play(at("R1 G1 | B1", pile="R1 Y1", jump_in=True), "R1")
    assert (hand(game, 0), game.to_move, legal(game)) == ("R1 Y1 G1", 0, "R1 pass")


def test_jump_in_comes_before_answers_and_an_earlier_sum_passes_on():
    game = play(at("RD G1 G2 | GD B1 B2 | BD B3 | GD B4 B5", preset="party"), "RD GD")
    assert (game.to_move, game.decision) == (3, "jump_in")
    play(game, "GD")
    assert (game.to_move, game.decision, game.owed) == (0, "answer", 4)

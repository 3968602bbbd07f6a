"""Section 7: wild cards with effects written as data."""

from collections import Counter

import pytest

from arena_sdk import Card, Rules
from tests.engine.positions import at, extra, hand, happened, legal, play, text

THREE = "WX G1 G2 | B1 | B2 B3"


def test_extra_cards_join_the_deck_once_and_for_50_points_unless_given():
    cards = [{"name": "A", "symbol": "WA"}, {"name": "B", "symbol": "WB", "count": 3, "points": 15}]
    rules = Rules(extra_cards=cards)
    assert Counter(map(str, rules.deck)) - Counter(map(str, Rules().deck)) == {"WA": 1, "WB": 3}
    assert [rules.points(Card.parse(name)) for name in ("WA", "WB")] == [50, 15]


def test_extra_cards_score_their_points():
    assert play(at("R1 | WX", **extra(points=35)), "R1").scores == (35, 0)


def test_extra_cards_are_wild():
    game = at(THREE, **extra())
    assert legal(game) == "WX:R WX:Y WX:G WX:B draw"
    assert (play(game, "WX:B").to_move, legal(game)) == (1, "B1 draw")


def test_skip():
    assert play(at(THREE, **extra("skip")), "WX:G").to_move == 2


def test_skip_skips_one_seat_at_most():
    assert play(at(THREE, **extra("skip", "skip")), "WX:G").to_move == 2


def test_skip_comes_after_all_other_effects():
    game = play(at(f"{THREE} | B4", **extra("skip", "reverse", "next_draws 1")), "WX:G")
    assert (game.counts, game.to_move) == ((2, 1, 2, 2), 2)


def test_reverse():
    game = play(at(THREE, **extra("reverse")), "WX:G")
    assert (game.direction, game.to_move) == (-1, 2)


@pytest.mark.parametrize("effects", [["reverse"], ["reverse", "skip"], ["reverse", "reverse"]])
def test_reverse_skips_one_seat_with_two(effects):
    assert play(at("WX G1 G2 | B1", **extra(*effects)), "WX:G").to_move == 0


def test_next_draws_costs_no_turn():
    game = play(at(THREE, **extra("next_draws 3")), "WX:G")
    assert (game.counts, game.to_move) == ((2, 4, 2), 1)


def test_next_draws_cannot_be_stacked_on():
    game = play(at("WX G1 G2 | GD W4", stacking="any", **extra("next_draws 2")), "WX:G")
    assert (game.counts, game.decision, game.owed) == ((2, 4), "turn", 0)


def test_others_draw_in_the_order_of_play():
    game = play(at(THREE, **extra("others_draw 2")), "WX:G")
    assert (hand(game, 1), hand(game, 2), game.to_move) == ("Y1 Y2 B1", "Y3 Y4 B2 B3", 1)


@pytest.mark.parametrize(
    ("effects", "counts"),
    [(["next_draws 1", "reverse"], (2, 2, 2)), (["reverse", "next_draws 1"], (2, 1, 3))],
)
def test_effects_apply_in_order(effects, counts):
    assert play(at(THREE, **extra(*effects)), "WX:G").counts == counts


def test_order_draw_names_up_to_n_seats_and_may_name_one_again():
    game = play(at(THREE, **extra("order_draw 3")), "WX:G")
    assert (game.to_move, legal(game)) == (0, "target:1 target:2 pass")
    play(game, "target:2 target:1 target:2")
    assert (game.counts, game.to_move, game.decision) == ((2, 2, 4), 1, "turn")


def test_order_draw_stops_at_pass_and_later_effects_go_on():
    game = play(at(THREE, **extra("order_draw 3", "skip")), "WX:G target:1 pass")
    assert (game.counts, game.to_move) == ((2, 2, 2), 2)


def test_swap_hands_needs_no_call():
    game = play(at(THREE, **extra("swap_hands")), "WX:G target:1")
    assert (hand(game, 0), hand(game, 1), game.to_move) == ("B1", "G1 G2", 1)


def test_swap_hands_may_be_declined():
    game = play(at(THREE, **extra("swap_hands")), "WX:G pass")
    assert (hand(game, 0), game.to_move) == ("G1 G2", 1)


def test_peek_has_no_pass():
    game = play(at(THREE, **extra("peek")), "WX:G")
    assert legal(game) == "target:1 target:2"
    [seen] = happened(play(game, "target:2"), "see")
    assert (seen.seat, seen.target, text(seen.cards), game.to_move) == (0, 2, "B2 B3", 1)


def test_shuffle_hands_deals_them_out_evenly_from_the_next_seat():
    game = play(at("WX G1 G2 G3 G4 G5 | B1 | B2 B3", **extra("shuffle_hands")), "WX:G")
    assert (game.counts, game.to_move) == ((2, 3, 3), 1)
    assert text(sorted(sum(game.hands, ()))) == "G1 G2 G3 G4 G5 B1 B2 B3"


def test_a_missed_call_is_paid_before_the_effects():
    game = play(at("WX G1 | B1", **extra("swap_hands")), "WX:G target:1")
    assert hand(game, 1) == "Y1 Y2 G1"


def test_as_a_last_card_it_wins_and_only_its_forced_draws_happen():
    effects = [
        "reverse",
        "swap_hands",
        "next_draws 2",
        "order_draw 3",
        "shuffle_hands",
        "peek",
        "others_draw 1",
    ]
    game = play(at("WX | B1 | B2", **extra(*effects)), "WX:G")
    assert (game.winner, game.counts) == (0, (0, 4, 2))


def test_as_a_last_card_its_skip_lapses_when_the_others_play_on():
    assert play(at("WX | B1 | B2", finish="play_on", **extra("skip")), "WX:G").to_move == 1

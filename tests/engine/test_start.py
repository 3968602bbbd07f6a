"""Rules 1 and 2: the cards, and the start of a round."""

from collections import Counter

import pytest

from arena_sdk import Card, Game, Rules, RulesError
from tests.engine.positions import at, extra, first_deal, happened, legal, play, play_round, turning


def test_1_1_the_deck_has_108_cards():
    colored = {color + symbol: 1 if symbol == "0" else 2 for color in "RYGB" for symbol in "0123456789SRD"}
    assert Counter(map(str, Rules().deck)) == colored | {"W": 4, "W4": 4}


@pytest.mark.parametrize(
    ("card", "points"), {"R0": 0, "G7": 7, "B9": 9, "YS": 20, "GR": 20, "BD": 20, "W": 50, "W4": 50}.items()
)
def test_1_2_points(card, points):
    assert Rules().points(Card.parse(card)) == points


def test_1_2_the_deck_holds_1240_points():
    assert sum(map(Rules().points, Rules().deck)) == 1240


@pytest.mark.parametrize("color", "RYGB")
def test_1_3_the_colour_in_force_is_the_games_and_not_the_cards(color):
    game = play(at("W G1 G2 | R2 Y2 G2 B2"), f"W:{color}")
    assert (game.color, game.top.color, legal(game)) == (color, None, f"{color}2 draw")


@pytest.mark.parametrize("seats", range(2, 11))
def test_2_1_the_last_seat_deals_and_seat_0_is_first(seats):
    game = turning("5", seats)
    assert (happened(game, "round")[0].seat, game.to_move, game.direction) == (seats - 1, 0, 1)


@pytest.mark.parametrize("seats", [-1, 0, 1, 11])
def test_2_1_other_numbers_of_seats_are_refused(seats):
    with pytest.raises(RulesError, match="2 to 10 seats"):
        Game.new(Rules(), seats)


def test_2_1_each_later_round_is_dealt_by_the_next_seat():
    game = Game.new(Rules(target=5000), 3, seed=1)
    for _ in range(4):
        play_round(game)
    assert [event.seat for event in happened(game, "round")] == [2, 0, 1, 2, 0]
    assert [event.seat for event in happened(game, "deal")][:9] == [0, 1, 2, 1, 2, 0, 2, 0, 1]


def test_2_1_a_round_starts_ascending_and_with_the_whole_deck():
    game = play(at("RR G1 G2 | B1 B2 | R1", target=500), "RR R1")
    assert [event.seat for event in happened(game, "deal")] == [1, 2, 0]
    assert game.direction == (-1 if game.top.symbol == "R" else 1)
    assert (sum(game.counts) + len(game.draw_pile), game.discards) == (107, ())


@pytest.mark.parametrize("seats", [2, 10])
def test_2_2_seven_cards_each_and_one_is_turned(seats):
    game = turning("5", seats)
    assert (game.counts, len(game.draw_pile), game.discards) == ((7,) * seats, 107 - 7 * seats, ())
    assert game.color == game.top.color


def test_2_2_cards_are_dealt_one_at_a_time_from_the_first_seat():
    # With one seed the deck is the same, so it reads the same across two hands as across three.
    two, three = (happened(Game.new(Rules(), seats, seed=4), "deal") for seats in (2, 3))
    decks = [
        [card for lap in zip(*(deal.cards for deal in deals), strict=True) for card in lap]
        for deals in (two, three)
    ]
    assert decks[0] == decks[1][:14]


def test_2_3_a_turned_wild_draw_four_is_shuffled_back():
    game = first_deal(lambda game: len(happened(game, "flip")) > 1 and game.top.number is not None)
    assert str(happened(game, "flip")[0].card) == "W4"
    assert (game.counts, game.to_move, game.discards) == ((7, 7, 7), 0, ())
    assert Counter([*sum(game.hands, ()), *game.draw_pile, game.top]) == Counter(Rules().deck)


def test_2_4_a_turned_draw_two_makes_the_first_seat_draw_and_lose_its_turn():
    game = turning("D")
    assert (game.counts, game.to_move, game.owed) == ((9, 7, 7), 1, 0)


def test_2_4_a_turned_skip_costs_the_first_seat_its_turn():
    game = turning("S")
    assert (game.counts, game.to_move) == ((7, 7, 7), 1)


@pytest.mark.parametrize("seats", [2, 4])
def test_2_4_after_a_turned_reverse_the_dealer_starts_the_other_way(seats):
    game = turning("R", seats)
    assert (game.to_move, game.direction) == (seats - 1, -1)


def test_2_4_the_first_seat_names_the_colour_of_a_turned_wild_and_takes_its_turn():
    game = turning("W")
    assert (game.to_move, game.color, legal(game)) == (0, None, "color:R color:Y color:G color:B")
    play(game, "color:G")
    assert (game.to_move, game.color, game.decision) == (0, "G", "turn")


def test_2_4_a_turned_card_cannot_be_answered_or_jumped_on():
    def first_seat_has_its_twin(game):
        return game.top.symbol == "D" and game.top in happened(game, "deal")[0].cards

    game = first_deal(first_seat_has_its_twin, stacking="any", jump_in=True)
    assert (game.counts, game.to_move, game.decision) == ((9, 7, 7), 1, "turn")


@pytest.mark.parametrize("number", "70")
def test_2_4_a_turned_7_or_0_does_nothing(number):
    game = turning(number, seven_zero=True)
    assert game.hands == tuple(deal.cards for deal in happened(game, "deal"))
    assert (game.to_move, game.decision) == (0, "turn")


def test_7_a_turned_extra_card_is_a_plain_wild():
    game = play(turning("WX", **extra("others_draw 2", "skip", count=4)), "color:B")
    assert (game.counts, game.to_move, game.color) == ((7, 7, 7), 0, "B")


@pytest.mark.parametrize(("size", "seats"), [(1, 2), (51, 2), (10, 10)])
def test_hand_size(size, seats):
    game = Game.new(Rules(hand_size=size), seats, seed=1)
    assert [deal.count for deal in happened(game, "deal")] == [size] * seats


@pytest.mark.parametrize(("size", "seats"), [(52, 2), (26, 4), (11, 10)])
def test_hand_size_must_leave_five_cards(size, seats):
    with pytest.raises(RulesError, match=f"at most {size - 1}"):
        Game.new(Rules(hand_size=size), seats)


def test_hand_size_counts_the_extra_cards():
    assert Game.new(Rules.preset("batman", hand_size=53), 2, seed=1).hands


@pytest.mark.parametrize("seed", range(40))
def test_dealer_cut_goes_to_the_highest_number_and_ties_cut_again(seed):
    game = Game.new(Rules(dealer="cut"), 5, seed)
    cuts = iter(happened(game, "cut"))
    tied = range(5)
    while len(tied) > 1:
        numbers = {}
        for seat in tied:
            while numbers.get(seat) is None:
                cut = next(cuts)
                assert cut.seat == seat
                numbers[seat] = cut.card.number
        tied = [seat for seat in tied if numbers[seat] == max(numbers.values())]
    assert next(cuts, None) is None
    assert happened(game, "round")[0].seat == tied[0]
    assert happened(game, "deal")[0].seat == (tied[0] + 1) % 5
    assert sum(game.counts) + len(game.draw_pile) == 107


def test_dealer_cut_is_only_for_the_first_round():
    game = Game.new(Rules(dealer="cut", target=5000), 4, seed=3)
    cuts = happened(game, "cut")
    first, second = happened(play_round(game), "round")
    assert (second.seat, happened(game, "cut")) == ((first.seat + 1) % 4, cuts)

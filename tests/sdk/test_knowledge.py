"""What a `Turn` tells of the cards that are not in the hand."""

from collections import Counter
from itertools import islice

import pytest

from arena_sdk import Bot, Card, Rules
from arena_sdk.knowledge.watcher import Watcher
from arena_sdk.testing import play_games, turn_at
from tests.sdk.turns import random_turns


def names(cards):
    return " ".join(map(str, cards))


def test_unseen_is_the_deck_less_the_hand_the_discards_and_the_top():
    turn = turn_at("R5 W", top="G7", history="flip R5; 0 play R7; 1 play G7")
    assert names(turn.discards) == "R5 R7"
    assert names(sorted((Counter(turn.rules.deck) - Counter(turn.unseen)).elements())) == "R5 R5 R7 G7 W"


@pytest.mark.parametrize(
    ("then", "top", "lacks"),
    [
        ("", "R5", "R"),
        ("0 play G5; 1 draw ?", "G5", "R G"),
        ("1 play R1", "R1", "R"),  # the card that it drew
        ("0 play R2; 1 play R1", "R1", ""),
        ("0 play RD; 1 draw ? ? for card; 1 skip", "RD", ""),
        ("0 see 1 R9", "R5", ""),
    ],
)
def test_a_seat_seems_to_lack_the_colour_on_which_it_drew(then, top, lacks):
    assert names(turn_at("B1", top=top, history=f"flip R5; 1 draw ?; {then}").lacks[1]) == lacks


def test_a_challenged_hand_is_known_until_it_is_played():
    history = "flip R5; 1 play W4:G; 0 challenge 1 bluff; 0 see 1 R1 G3; 1 draw ? ? ? ? for challenge"
    assert names(turn_at("B1", top="W4:G", others=[6], history=history).known[1]) == "R1 G3"
    later = turn_at("B1", top="G3", others=[5], history=f"{history}; 0 play G1; 1 play G3")
    assert names(later.known[1]) == "R1"
    assert later.unseen.count(Card.parse("R1")) == 1


def test_a_card_played_as_it_is_drawn_is_not_the_known_one():
    turn = turn_at("B1", top="R1", others=[1], history="flip R5; 0 see 1 R1; 1 draw ?; 1 play R1")
    assert names(turn.known[1]) == "R1"


def test_a_gift_is_known_to_its_giver():
    history = "1 play R1; 1 missed_uno; 2 give 1 ?; 0 give 1 G4"
    assert names(turn_at("B1", top="R1", others=[3, 5], history=history).known[1]) == "G4"


def test_a_known_card_is_in_doubt_once_its_holder_has_made_a_hidden_gift():
    history = "0 see 2 Y0 G0; 1 play R1; 1 missed_uno; 2 give 1 ?"
    turn = turn_at("B1", top="R1", others=[2, 1], history=history)
    assert turn.known[1:] == ((), ())
    assert Card.parse("Y0") in turn.unseen


DEAL = "2 round; 0 deal R7 R0 G1; 1 deal ? ?; 2 deal ? ? ?; flip R5"


def test_a_hand_that_was_swapped_away_is_known_and_followed():
    swap = f"{DEAL}; 0 play R7; 0 swap 1; 0 hand B1 B2; 1 hand ? ?"
    assert names(turn_at("B1 B2", top="R7", others=[2, 3], history=swap).known[1]) == "R0 G1"
    passed_on = f"{swap}; 1 play R0!; 1 rotate; 1 hand ? ?; 2 hand ?; 0 hand Y1 Y2 Y3"
    turn = turn_at("Y1 Y2 Y3", top="R0", others=[2, 1], history=passed_on)
    assert list(map(names, turn.known)) == ["Y1 Y2 Y3", "B1 B2", "G1"]


def test_with_two_seats_a_refill_gives_the_other_hand_away():
    for turn, game in random_turns(Rules(hand_size=48), 2, seed=3):
        drawn = sum(event.count for event in turn.events if event.kind == "draw")
        if any(event.kind == "refill" for event in turn.events):
            other = 1 - turn.seat
            assert len(turn.known[other]) >= game.counts[other] - drawn > 20
            return
    pytest.fail("the pile was never refilled")


def test_an_old_turn_keeps_what_it_knew():
    turns = [(turn, turn.unseen) for turn, _ in islice(random_turns(Rules(), 2, seed=1), 30)]
    assert all(turn.unseen == unseen for turn, unseen in reversed(turns))
    assert len({unseen for _, unseen in turns}) > 20


def test_a_bot_that_asks_nothing_pays_nothing(monkeypatch):
    class Counting(Bot):
        def play(self, turn):
            return turn.legal[len(turn.unseen) % len(turn.legal)]

    monkeypatch.delattr(Watcher, "watch")
    play_games(["random", "tactician"], games=5)
    with pytest.raises(AttributeError, match="watch"):
        play_games(["random", Counting], games=5)

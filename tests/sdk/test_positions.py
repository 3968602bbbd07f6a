"""Written positions."""

from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena_sdk import Bot, IllegalMove, Move, Rules
from arena_sdk.testing import ask, turn_at
from arena_sdk.testing.source import source_of
from tests.engine.random_rules import rules_and_seats
from tests.sdk.turns import random_turns

SHOWN = (
    *("hand", "top", "color", "seat", "counts", "direction", "owed", "decision", "legal", "plays", "default"),
    *("rules", "scores", "events", "history", "unseen", "known", "lacks", "discards"),
)


@settings(max_examples=120)
@given(rules_and_seats(), st.integers(0, 2**32), st.sampled_from([0, 0.1]))
def test_any_real_turn_can_be_written_down_and_rebuilt(setting, seed, fault_rate):
    turns = [turn for turn, _ in islice(random_turns(*setting, seed, fault_rate), 60)]
    for turn in turns[::-25]:
        rebuilt = eval(source_of(turn), {"turn_at": turn_at, "Rules": Rules})
        assert {name: getattr(rebuilt, name) for name in SHOWN} == {
            name: getattr(turn, name) for name in SHOWN
        }


@pytest.mark.parametrize(
    ("position", "legal"),
    [
        ({"top": "R7"}, "R5 RD draw"),
        ({"top": "W:G"}, "G2 draw"),
        ({"top": "W"}, "color:R color:Y color:G color:B"),
        ({"top": "R7", "decision": "drawn"}, "RD pass"),
        ({"top": "W4:G", "decision": "answer"}, "challenge accept"),
        ({"top": "BD", "decision": "answer", "rules": Rules(stacking="same")}, "RD accept"),
        ({"top": "R5", "decision": "jump_in"}, "R5 pass"),
        ({"top": "R7", "decision": "gift"}, "give:R5 give:RD give:G2"),
        ({"top": "R7", "decision": "swap", "seat": 1, "others": [3, 0, 2]}, "target:0 target:3"),
    ],
)
def test_the_engine_gives_the_legal_moves(position, legal):
    assert " ".join(map(str, turn_at("R5 G2 RD", **position).legal)) == legal


def test_neighbours_pass_over_seats_that_have_left():
    turn = turn_at("R5", top="R7", seat=1, others=[0, 2, 3], direction=-1)
    assert (turn.counts, turn.next_seat, turn.previous_seat) == ((0, 1, 2, 3), 3, 2)


def test_events_begin_after_the_last_time_that_the_seat_was_asked():
    turn = turn_at("R5", top="G1", history="flip R1; asked; 0 play G1; 1 draw ?")
    assert [event.kind for event in turn.events] == ["play", "draw"]
    assert [event.kind for event in turn.history] == ["round", "deal", "deal", "flip", "play", "draw"]


def test_a_history_reads_the_same_in_any_case_and_spacing():
    plain = turn_at("R5", top="W:G", history="flip R1; 1 play W:G")
    assert turn_at("r5", top="w:g", history="\r\n FLIP\tr1 ;;\r\n 1  Play w:g;").history == plain.history


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"hand": "R55"}, "'R55' is not a card"),
        ({"hand": ""}, "at least one card"),
        ({"hand": "R7 R7"}, "no R7"),
        ({"others": []}, "2 to 10 seats"),
        ({"others": [200]}, "between 1 and 105"),
        ({"others": [0]}, "between 1 and 105"),
        ({"others": 3}, "others must be a list"),
        ({"seat": 2}, "seat must be from 0 to 1"),
        ({"direction": 0}, "1 or -1"),
        ({"decision": "dance"}, "one of turn, drawn"),
        ({"decision": "answer"}, "only a Draw Two"),
        ({"decision": "drawn"}, "G2, which is not playable"),
        ({"decision": "jump_in"}, "identical to the top card"),
        ({"history": "1 plays R7"}, "cannot read '1 plays r7': an event is a seat"),
        ({"history": "play R7"}, "needs a seat"),
        ({"history": "5 play R7"}, "5 is not a number from 0 to 1"),
        ({"history": "1 play W"}, "names a colour"),
        ({"history": "1 play draw"}, "does not play a card"),
        ({"history": "1 skip now"}, "details do not fit"),
        ({"history": "1 play R1"}, "the top card R1, and the position has R7"),
        ({"history": "0 draw B9"}, "leads to the counts"),
        ({"history": "refill 9"}, "refilled while it has cards"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(changes, message):
    with pytest.raises(ValueError, match=message):
        turn_at(**{"hand": "R5 G2", "top": "R7"} | changes)


def test_ask_sets_the_bot_up_as_a_match_would():
    class Prepared(Bot):
        @classmethod
        def on_load(cls):
            cls.model = {1: -1}

        def on_start(self, start):
            self.choice = self.model[start.seat]

        def play(self, turn):
            assert turn.bot is self
            assert turn.lacks[0] == ("R",)
            return turn.legal[self.choice]

    assert ask(Prepared, turn_at("R5", top="R7", seat=1, history="0 draw ?; asked")) == Move.parse("draw")


@pytest.mark.parametrize(("answer", "error"), [(Move.parse("G2"), IllegalMove), ("R5", TypeError)])
def test_ask_refuses_what_the_referee_would(answer, error):
    class Wrong(Bot):
        def play(self, turn):
            return answer

    with pytest.raises(error, match=str(answer)):
        ask(Wrong, turn_at("R5 G2", top="R7"))

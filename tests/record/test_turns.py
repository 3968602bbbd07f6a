"""Turns that are rebuilt from a game's events are those that its seats were shown."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.record.packing import pack_events, unpack_events
from arena.record.turns import describe_position, turns_of
from arena_sdk import Rules
from arena_sdk.engine import Penalties, Table, new_game
from arena_sdk.testing import turn_at
from tests.engine.random_rules import any_move, rules_and_seats
from tests.store.playing import play, unplayed


@settings(max_examples=120)
@given(rules_and_seats(), st.integers(0, 2**32))
def test_every_view_is_rebuilt_without_the_seed(terms, seed):
    rules, seats = terms
    rng, shown = Random(seed), []
    table = Table(new_game(rules, seats, b"%d" % seed), Penalties())
    while (seat := table.seat) is not None:
        view = table.view()
        move = any_move(table.state.legal.moves, rng) if rng.random() > 0.02 else None
        shown += [(view, move and str(move).rstrip("!"))] * (seat == seed % seats)
        table.answer(move.code) if move else table.fault(rng.choice(["timeout", "crash"]))
    record = unplayed(0)._replace(played=True, seating=range(seats), events=pack_events(table.state.log))

    turns = turns_of(record, seed % seats, rules, Penalties())

    assert [(turn._view, move and str(move).rstrip("!")) for turn, move in turns] == shown


def test_events_that_break_the_rules_are_refused():
    record = play(0)
    events = list(unpack_events(record.events))
    for at in range(0, len(events), 3):
        damaged = record._replace(events=pack_events(events[:at] + events[at + 1 :]))
        with pytest.raises(ValueError, match="do not follow"):
            turns_of(damaged, 0, Rules(), Penalties())


def test_a_position_names_the_others_in_the_order_of_play():
    turn = turn_at("W R5", "W4:G", others=[1, 3], seat=1, direction=-1, decision="answer")
    assert describe_position(turn, ["ann", "me", "cy"]) == {
        "top": "W4, and the colour is green, with 4 to draw",
        "hand": "R5 W",
        "others": "ann has 1 card, then cy has 3 cards",
        "asked to": "answer the draw card",
        "legal": "challenge accept",
    }

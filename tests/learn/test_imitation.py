"""`turns` gives just what the referee sent."""

import copy
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena import api
from arena.record.replay import replay_json
from arena_sdk import Rules
from arena_sdk.engine import PRESETS
from arena_sdk.learn import turns
from tests.record.test_replay import ANYTHING, FAULTY, ORIGIN
from tests.record.variants import variant_games
from tests.store.playing import unplayed

REPLAY = replay_json(FAULTY, ORIGIN, private=True)
WITNESS = """
import hashlib
from arena_sdk import Bot, Move

def digest(turn):
    names = "decision hand top color seat counts direction owed legal events history scores known lacks"
    return hashlib.sha256(repr([getattr(turn, name) for name in names.split()]).encode()).hexdigest()

class Witness(Bot):
    calls_uno = False

    def play(self, turn):
        chance = self.rng.random()
        move = self.rng.choice(turn.plays if turn.plays and chance < 0.9 else turn.legal)
        self.log(digest(turn), move if chance > 0.02 else None)
        if chance < 0.002:
            raise RuntimeError("a crash")
        return Move.parse("target:9") if chance <= 0.02 else move.with_uno() if chance > 0.2 else move
"""
QUICK = [("party", 3)]
TABLES = [(preset, seats) for preset in PRESETS for seats in (2, 4, 9)]


def played(tmp_path, source, rules, seats, games):
    bot, file = tmp_path / "witness.py", tmp_path / "games.jsonl"
    bot.write_text(source)
    options = {"seed": 1, "sandbox": "process", "workers": 1, "limits": {"move_time": "10s"}}
    api.match([bot] * seats, games=games, rules=rules, replays=file, private=True, **options)
    return [json.loads(line) for line in file.read_text().splitlines()]


@pytest.mark.parametrize(
    ("preset", "seats"), [*QUICK, *(pytest.param(*table, marks=pytest.mark.slow) for table in TABLES)]
)
def test_the_turns_are_those_that_a_bot_got_from_the_referee(tmp_path, preset, seats):
    rules, witness = Rules.preset(preset), {}
    exec(WITNESS, witness)
    replays = played(tmp_path, WITNESS, rules, seats, 3 if rules.target else 12)
    for replay in replays:
        notes = [(event["seat"], event["text"]) for event in replay["events"] if event["kind"] == "note"]
        each_seat = [turns(replay, seat=seat) for seat in range(seats)]
        for seat, found in [(None, turns(replay)), *enumerate(each_seat)]:
            assert [(turn.seat, f"{witness['digest'](turn)} {move}") for turn, move in found] == [
                note for note in notes if seat in (None, note[0])
            ]
    assert any(event["kind"] == "fault" for replay in replays for event in replay["events"])


def test_every_kind_of_event_is_followed():
    for record, origin in variant_games():
        found = turns(json.loads(json.dumps(replay_json(record, origin), sort_keys=True)))
        assert [sum(turn.seat == seat for turn, _ in found) for seat in range(len(record.seating))] == list(
            record.decisions
        )
        assert all(move in turn.legal for turn, move in found if move)
        assert sum(move is None for _, move in found) == len(record.faults)


def test_a_bot_that_had_left_the_match_was_sent_nothing():
    events = [event | {"turn": 0} if event["kind"] == "fault" else event for event in REPLAY["events"]]
    assert {turn.seat for turn, _ in turns(REPLAY | {"events": events})} == {0}
    assert turns(replay_json(unplayed(3), ORIGIN), 0) == []


START = REPLAY["events"][:3]


@pytest.mark.parametrize(
    ("replay", "words"),
    [
        (json.dumps(REPLAY), "Parse each line with json.loads"),
        ([REPLAY], "this is not a replay"),
        (REPLAY | {"format_version": 2}, "a newer version of arena"),
        (REPLAY | {"events": None}, "events must be a list"),
        (REPLAY | {"seats": ["alone"]}, "2 to 10 seats"),
        (REPLAY | {"rules": {"hand_size": 0}}, "hand_size must be"),
        (REPLAY | {"events": [*START, {"kind": "flip", "card": "R77"}]}, "events.3: 'R77' is not a card"),
        (REPLAY | {"events": [*START, "flip"]}, "events.3: there is no such kind"),
        (REPLAY | {"events": [*START, {"kind": "flip", "card": "WJ"}]}, "events.3 does not follow"),
        (REPLAY | {"events": [*START, {"kind": "flip", "card": "W4"}]}, "end before the game does"),
        (REPLAY | {"events": REPLAY["events"][:4]}, "end before the game does"),
        (REPLAY | {"events": []}, "end before the game does"),
        (REPLAY | {"events": [START[0], START[1] | {"cards": ["R0"] * 7}]}, "events.1 does not follow"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_damaged_replay_is_refused_with_the_place(replay, words):
    with pytest.raises(ValueError, match=words):
        turns(replay, 0)


@pytest.mark.parametrize("seat", [2, -1, "bot 0"])
def test_the_seat_must_be_at_the_table(seat):
    with pytest.raises(ValueError, match="seat must be from 0 to 1"):
        turns(REPLAY, seat)


@settings(max_examples=200)
@given(st.data())
def test_a_replay_with_any_value_changed_is_refused_or_gives_turns_that_work(data):
    replay = copy.deepcopy(REPLAY)
    parts = [replay, replay["rules"], replay["penalties"], *replay["events"]]
    part = parts[data.draw(st.integers(0, len(parts) - 1))]
    part[data.draw(st.sampled_from(list(part)))] = data.draw(ANYTHING)
    found = []
    with suppress(ValueError):
        found = turns(replay)
    assert all(len(turn.known[turn.seat]) == len(turn.hand) for turn, _ in found[-2:])

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.errors import InputError
from arena.record.packing import pack_events, unpack_events
from arena.record.reading import read_replay
from arena.record.replay import replay_json
from arena_sdk.engine import EventKind
from tests.record.variants import origin_for, variant_games
from tests.store.playing import OFFICIAL, play, unplayed

ORIGIN = origin_for(OFFICIAL)
FAULTY = play(1, faulty=[0])


def test_the_variants_have_every_kind_of_event():
    kinds = {event["kind"] for game in variant_games() for event in replay_json(*game)["events"]}
    assert kinds == set(EventKind)


def test_a_replay_holds_all_of_its_record():
    for record, origin in (*variant_games(), (unplayed(3), ORIGIN)):
        text = json.dumps(replay_json(record, origin, private=True))
        assert read_replay(json.loads(text)) == (record._replace(sandbox=""), origin)


def test_a_replay_has_the_promised_form():
    replay = replay_json(FAULTY, ORIGIN)
    first = {event["kind"]: event for event in reversed(replay["events"])}

    assert (replay["format_version"], replay["id"], replay["rules"]["hand_size"]) == (1, "0123456789-1", 7)
    assert (replay["seats"], replay["versions"]) == (["bot 1", "bot 0"], [2, 1])
    assert replay["places"][replay["winner"]] == 1
    assert {kind: set(first[kind]) - {"kind"} for kind in ("deal", "flip", "play", "fault")} == {
        "deal": {"seat", "cards"},
        "flip": {"card"},
        "play": {"seat", "card", "color", "uno"},
        "fault": {"seat", "fault", "turn", "cause"},
    }


def test_notes_and_tracebacks_are_written_only_when_asked_for_and_at_their_turn():
    public, private = (replay_json(FAULTY, ORIGIN, private=each) for each in (False, True))
    at = [event["kind"] for event in private["events"]].index("note")

    assert private["events"][at] == {"kind": "note", "seat": 1, "turn": 2, "text": "let me think"}
    assert private["events"][at + 1]["detail"] == "Traceback: asleep"
    assert 'think"' not in json.dumps(public)
    assert "Traceback" not in json.dumps(public)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format_version": 2}, "a newer version of arena"),
        ({"format_version": None}, "not a replay"),
        ({"places": [1]}, "one value for each seat"),
        ({"winner": 2}, "a seat must be 0 to 1"),
        ({"turns": "many"}, "turns: input should be a valid integer"),
        ({"rules": {"hand_size": 0}}, "hand_size"),
        ({"events": [{"kind": "flip", "card": "R77"}]}, "events.0: 'R77' is not a card"),
        ({"events": [{"kind": "dance", "seat": 0}]}, "events.0: there is no such kind"),
    ],
)
def test_a_spoilt_replay_is_refused_with_the_place(change, words):
    with pytest.raises(InputError, match=words):
        read_replay(replay_json(FAULTY, ORIGIN) | change)


ANYTHING = st.sampled_from(
    [None, True, -1, 1, 300, 2**70, 0.5, float("nan"), "", "W", "draw", [], [[]], ["R5"], {}]
)


@settings(max_examples=200)
@given(st.data())
def test_a_replay_with_any_value_changed_is_refused_or_can_be_written_again(data):
    replay = replay_json(FAULTY, ORIGIN, private=True)
    parts = [replay, replay["rules"], replay["penalties"], replay["timings"], *replay["events"][:12]]
    part = parts[data.draw(st.integers(0, len(parts) - 1))]
    part[data.draw(st.sampled_from(list(part)))] = data.draw(ANYTHING)
    with suppress(InputError):
        again = replay_json(*read_replay(replay))
        assert replay_json(*read_replay(json.loads(json.dumps(again, allow_nan=False)))) == again


@given(st.lists(st.integers(0, 2**32 - 1)))
def test_events_are_unpacked_as_they_were_packed(events):
    assert unpack_events(pack_events(events)) == tuple(events)


@pytest.mark.parametrize("packed", [b"", b"\x02", b"\x01\xff\xff", FAULTY.events[:-9]])
def test_damaged_events_are_refused(packed):
    with pytest.raises(ValueError, match="the events are"):
        unpack_events(packed)

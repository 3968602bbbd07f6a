import json

import pytest

from arena.store.store import Store
from tests import organiser as stand_ins

BOTS = ["ann", "bob", "cy", "di"]
FORMATS = [
    {"format": "round_robin"},
    {"format": {"kind": "gauntlet", "against": ["di"]}},
    {"format": "swiss"},
    {"format": "knockout"},
    {"stages": [{"format": "round_robin", "groups": 2, "advance": 2}, {"format": "knockout"}]},
]


def ranks(result):
    return [(row["bot"], row["rank"], row["games"], row["wins"]) for row in result["standings"]]


@pytest.mark.parametrize("keys", FORMATS, ids=lambda keys: json.dumps(keys)[:30])
def test_the_matches_are_played_again_and_the_old_ones_kept(organiser, keys):
    organiser.ladder(BOTS, **keys)
    before = organiser.run()
    old = {game["id"] for game in organiser.games() if "ann" in game["seats"]}

    assert json.loads(organiser("void", "ANN", "--reason", "a power\ncut", "--json").stdout)["games"] == len(
        old
    )
    after = organiser.run()

    assert (after["new_games"], ranks(after)) == (len(old), ranks(before))
    assert any("Voided" in remark and "a power cut" in remark for remark in after["remarks"])
    assert {game["id"] for game in organiser.games() if game["voided"] == "a power cut"} == old
    assert json.loads(organiser("games", "--voided", "--json").stdout)["total"] == len(old)
    assert "voided: a power cut" in organiser("replay", min(old)).stdout


def test_a_continuous_ladder_makes_up_the_games(organiser):
    organiser.ladder(BOTS, format={"kind": "continuous", "cap": 30})
    organiser.run()
    organiser("void", "ann", "--reason", "a power cut")

    assert {row["bot"]: row["games"] for row in organiser.run()["standings"]}["ann"] == 30


@pytest.mark.parametrize("keys", FORMATS, ids=lambda keys: json.dumps(keys)[:30])
def test_a_bot_that_the_machine_let_down_gets_the_results_of_a_sound_run(organiser, monkeypatch, keys):
    stand_ins.write_bots(organiser.folder, "ann", habit="never starts")
    organiser.ladder(BOTS, **keys)
    assert {row["bot"]: row["status"] for row in organiser.run()["standings"]}["ann"] == "benched"

    monkeypatch.setattr(stand_ins, "stand_in", all_start)
    assert "no longer benched" in organiser("void", "ann", "--reason", "the index was down").stdout
    after = organiser.run()
    (organiser.folder / ".arena").rename(organiser.folder / "old")

    assert [row[:2] for row in ranks(after)] == [row[:2] for row in ranks(organiser.run())]
    assert after["unplayed"] == 0


def all_start(block):
    records = [
        stand_ins.play(number, block.settings, block.seed + block.match_key) for number in block.numbers
    ]
    return stand_ins.BlockResult(records, 1.0, ("", ""))


@pytest.mark.parametrize(
    ("later", "reason", "words"),
    [
        ({}, " ", "--reason must be"),
        ({"seed": "8"}, "why", "have changed"),
        ({"format": {"kind": "continuous", "until": "2001-01-01"}}, "why", "play has ended"),
    ],
)
def test_nothing_is_voided_that_would_not_be_played_again(organiser, later, reason, words):
    organiser.ladder(BOTS[:2])
    organiser.run()
    organiser.ladder(BOTS[:2], **later)

    assert words in organiser("void", "ann", "--reason", reason, code=2).stderr
    assert not any(game["voided"] for game in organiser.games())


def test_it_is_refused_during_a_run(organiser):
    organiser.ladder(BOTS[:2])
    organiser.run()
    with Store.for_writing(organiser.folder / "ladder.yaml") as store, store.running.lock():
        assert "already running" in organiser("void", "ann", "--reason", "why", code=2).stderr

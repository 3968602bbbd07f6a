from dataclasses import replace
from types import SimpleNamespace

import pytest

from arena.ladder.benching import reason_to_bench
from arena.record.identity import MatchKey, Version
from arena.stats.tally import Tally
from tests.organiser import write_bots

BOT = Version("bot")


def match(games=100, wins=0, crashes=0, timeouts=0, given_up=None):
    tally = Tally.of_places([[1, 2], [2, 1]], times=[wins, games - wins])
    tally = replace(tally, faults=((0, timeouts, crashes), (0, 0, 0)), decisions=(20 * games,) * 2)
    return SimpleNamespace(key=MatchKey((BOT, Version("rival"))), tally=tally, given_up=given_up or {})


def statuses(result):
    return {row["bot"]: row["status"] for row in result["standings"]}


@pytest.mark.parametrize(
    ("matches", "has_more_to_play", "benched"),
    [
        ([match(crashes=100)], False, True),
        ([match(crashes=100)] * 5, True, False),
        ([match(timeouts=300)] * 3, True, True),
        ([match(timeouts=300)] * 2, True, False),
        ([match(games=0, given_up={0: "it did not start"})] * 3, True, True),
        ([match(games=0, given_up={1: "it did not start"})] * 3, False, False),
        ([match(crashes=100), match(crashes=50, wins=20)], False, False),
        ([match(crashes=0)], False, False),
        ([match(games=5, crashes=5)], False, False),
    ],
    ids=[
        "crashes, at the end",
        "crashes cost no time",
        "timeouts do",
        "too few matches",
        "never starts",
        "its rivals never start",
        "one match went better",
        "only loses",
        "too few games",
    ],
)
def test_who_is_benched(matches, has_more_to_play, benched):
    assert bool(reason_to_bench(BOT, matches, has_more_to_play=has_more_to_play)) == benched


def test_a_bot_that_always_times_out_is_benched_long_before_its_matches_end(organiser):
    write_bots(organiser.folder, "slow", habit="timeout")
    organiser.ladder(["a", "b", "c", "slow"], games=80)
    result = organiser.run()
    assert (
        "slow is benched until its files change, because it failed each of its 3 matches" in result["notices"]
    )
    assert statuses(result) == {"a": "active", "b": "active", "c": "active", "slow": "benched"}
    assert 240 < result["new_games"] < 300
    assert organiser.run()["new_games"] == 0
    write_bots(organiser.folder, "slow")
    assert organiser.run()["new_games"] == 240


def test_a_benched_bot_meets_no_newcomer_until_it_is_submitted_again(organiser):
    write_bots(organiser.folder, "broken", habit="never starts")
    organiser.ladder("ab")
    organiser("submit", "broken.py", "--force")
    notices = organiser.run()["notices"]
    assert "broken is benched until it is submitted again" in notices
    assert "  | ImportError: no such module\n  Its log: .arena/" in notices
    assert "ImportError" in organiser("logs", "broken").stdout
    organiser.ladder("abc")
    assert organiser.run()["new_games"] == 20
    assert "back in play" in organiser("submit", "broken.py", "--force").stdout
    assert organiser.run()["new_games"] == 10


def test_a_crash_is_told_once_with_its_traceback(organiser):
    write_bots(organiser.folder, "buggy", habit="crash")
    organiser.ladder(["a", "b", "buggy"])
    notices = organiser.run()["notices"]
    assert notices.count("buggy crashed in game") == notices.count("  | KeyError: 'hand'") == 1


def test_other_settings_give_a_benched_bot_a_new_chance(organiser):
    write_bots(organiser.folder, "slow", habit="timeout")
    organiser.ladder(["a", "slow"], games=20)
    assert statuses(organiser.run())["slow"] == "benched"
    organiser.ladder(["a", "slow"], games=20, limits={"move_time": "5s"})
    assert organiser.run()["new_games"] == 20

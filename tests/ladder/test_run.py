"""`arena run` plays only what is missing, whatever has happened to the ladder meanwhile."""

import json
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from arena.errors import MachineError
from arena.execution.pool.inline import InlinePool
from tests.organiser import write_bots

FORMATS = {
    "round robin": {},
    "four seats": {"seats": 4},
    "gauntlet": {"format": {"kind": "gauntlet", "against": ["a", "b"]}},
    "swiss": {"format": "swiss"},
    "knockout": {"format": "knockout"},
    "continuous": {"format": {"kind": "continuous", "cap": 50}},
    "stages": {"stages": [{"format": "round_robin", "groups": 2, "advance": 4}, {"format": "knockout"}]},
}


def rows(result):
    return {row["bot"]: row for row in result["standings"]}


def pairings(games):
    """How many games each line-up of versions has."""
    return Counter(
        " ".join(
            sorted(f"{name}{number}" for name, number in zip(game["seats"], game["versions"], strict=True))
        )
        for game in games
    )


def interrupt():
    raise KeyboardInterrupt


def test_a_second_run_plays_nothing(organiser):
    organiser.ladder("abc")
    first = organiser.run()
    organiser.blocks.clear()
    second = organiser.run()
    assert (first["games"], first["new_games"], second["new_games"]) == (30, 30, 0)
    assert second["standings"] == first["standings"]
    assert second["notices"] == "Nothing new to play.\n"
    assert not organiser.blocks


def test_a_submission_plays_only_its_own_pairings(organiser):
    organiser.ladder("abc")
    organiser.run()
    write_bots(organiser.folder, "d")
    organiser("submit", "d.py")
    assert organiser.run()["new_games"] == 30
    assert set(pairings(organiser.games()).values()) == {10}


def test_raising_games_plays_only_the_difference(organiser):
    organiser.ladder("abc")
    organiser.run()
    organiser.blocks.clear()
    organiser.ladder("abc", games=15)
    assert organiser.run()["games"] == 45
    assert [block.numbers for block in organiser.blocks] == [range(10, 15)] * 3
    organiser.ladder("abc", games=5)
    assert organiser.run()["new_games"] == 0


def test_a_listed_bot_that_has_changed_plays_as_a_new_version(organiser):
    organiser.ladder("abc")
    organiser.run()
    write_bots(organiser.folder, "c", habit="bolder")
    result = organiser.run()
    assert "c has changed, and plays as version 2." in result["notices"]
    assert result["new_games"] == 20
    assert rows(result)["c"]["games"] == 20


def test_a_bot_that_is_listed_no_longer_leaves_and_comes_back_with_its_games(organiser):
    organiser.ladder("abc")
    whole = organiser.run()
    organiser.ladder("ab")
    assert rows(organiser.run())["a"]["games"] == 10
    organiser.ladder("abc")
    back = organiser.run()
    assert (back["new_games"], back["standings"]) == (0, whole["standings"])


@pytest.mark.parametrize(
    "change",
    [
        {"rules": {"hand_size": 5}},
        {"seats": 3},
        {"limits": {"move_time": "1s"}},
        {"penalties": {"strikes": 1}},
        {"seed": "8"},
    ],
    ids=lambda change: next(iter(change)),
)
def test_changed_settings_start_fresh_standings_and_keep_the_old_games(organiser, change):
    organiser.ladder("abc")
    old = organiser.run()
    organiser.ladder("abc", **change)
    new = organiser.run()
    assert f"changed ({next(iter(change))}), so season 2 starts, with empty standings" in new["notices"]
    assert new["games"] == new["new_games"] > 0
    organiser.ladder("abc")
    again = organiser.run()
    assert (again["new_games"], again["standings"]) == (0, old["standings"])


def test_spelling_out_the_defaults_or_renaming_the_ladder_changes_nothing(organiser):
    organiser.ladder("ab")
    organiser.run()
    organiser.ladder("ba", name="Cup", rules="official", seats=2, limits={"move_time": "0.1s"})
    assert organiser.run()["notices"] == "Nothing new to play.\n"


@pytest.mark.parametrize("keys", FORMATS.values(), ids=FORMATS)
@pytest.mark.slow
def test_an_event_that_is_cut_off_again_and_again_ends_as_an_unbroken_one(organiser, keys):
    organiser.ladder("abcde", **keys)
    (organiser.folder / "unbroken.yaml").write_text((organiser.folder / "ladder.yaml").read_text())
    unbroken = organiser.run("unbroken.yaml")
    games, organiser.played = organiser.played, 0
    for cut in (1, games // 2, games - 10):
        organiser.after_games(cut, interrupt)
        assert "`arena run` continues from here" in organiser("run", code=130).stderr
    assert organiser.run()["standings"] == unbroken["standings"]
    assert organiser.played == games
    expected = organiser("export", "-", "--ladder", "unbroken.yaml").stdout
    assert sorted(organiser("export", "-").stdout.splitlines()) == sorted(expected.splitlines())


def test_a_block_that_the_machine_failed_is_played_again(organiser):
    def fail():
        raise MachineError("Docker stumbled")

    organiser.ladder("abc")
    organiser.after_games(16, fail)
    result = organiser.run()
    assert result["games"] == 30
    assert "Some games will be played again: Docker stumbled" in result["notices"]


def test_a_bot_that_is_replaced_while_playing_has_that_result_under_its_old_version(organiser):
    def replace():
        write_bots(organiser.folder, "b", habit="bolder")
        assert "The run in progress" in organiser("submit", "b.py").stdout

    organiser.ladder("a", games=40)
    write_bots(organiser.folder, "b")
    organiser("submit", "b.py")
    organiser.after_games(0, replace)
    result = organiser.run()
    games = pairings(organiser.games())
    assert 0 < games["a1 b1"] < games["a1 b2"] == rows(result)["b"]["games"] == 40
    assert "b was submitted, as version 2." in result["notices"]


def test_a_bot_that_is_withdrawn_while_playing_plays_no_more(organiser):
    organiser.ladder("ab", games=40)
    write_bots(organiser.folder, "c")
    organiser("submit", "c.py")
    organiser.after_games(1, lambda: organiser("withdraw", "c"))
    result = organiser.run()
    assert "c was withdrawn." in result["notices"]
    assert result["games"] == 40 < result["new_games"] < 80


def test_a_submission_during_the_last_block_is_played_too(organiser):
    organiser.ladder("ab", games=4)
    write_bots(organiser.folder, "c")
    organiser.after_games(0, lambda: organiser("submit", "c.py"))
    assert organiser.run()["games"] == 12


def test_results_can_be_read_during_a_run_and_a_second_run_is_refused(organiser):
    seen = {}

    def look():
        seen["standings"] = json.loads(organiser("standings", "--json").stdout)["games"]
        seen["export"] = len(organiser.games())
        seen["refusal"] = organiser("run", code=2).stderr

    organiser.ladder("ab", games=40)
    organiser.after_games(16, look)
    assert organiser.run()["games"] == 40
    assert seen["standings"] == seen["export"] == 16
    assert "ladder.yaml is already running in another `arena run`" in seen["refusal"]


def test_a_continuous_ladder_idles_wakes_on_a_submission_and_ends_at_its_date(organiser, monkeypatch):
    until = datetime.now(UTC) + timedelta(days=1)
    events = [
        lambda: organiser("submit", "c.py"),
        lambda: monkeypatch.setattr("arena.ladder.run._now", lambda: until + timedelta(seconds=1)),
    ]
    receive = InlinePool.receive

    def while_idle(pool, timeout):
        if not (replies := receive(pool, 0)):
            events.pop(0)()
        return replies

    monkeypatch.setattr(InlinePool, "receive", while_idle)
    organiser.ladder("ab", format={"kind": "continuous", "cap": 20, "until": f"{until:%Y-%m-%d %H:%M}Z"})
    write_bots(organiser.folder, "c")
    result = organiser.run()
    assert not events
    assert rows(result)["c"]["games"] == 20
    assert "Play ended at" in result["notices"]


def test_a_time_limit_stops_the_run_cleanly(organiser):
    organiser.ladder("abc", games=10**6)
    result = organiser.run("--for", "500ms")
    assert "The time is up: `arena run` plays the rest." in result["notices"]
    assert result["games"] == len(organiser.games()) < 10**6


@pytest.mark.parametrize(
    ("ladder", "arguments", "message"),
    [
        ("bots: [random, ./absent]", [], 'ladder.yaml:1: There is no bot "./absent"'),
        ("bots: [random, ./plain.py]", [], "Bot"),
        ("bots: [random, tactician\ngames: 5", [], "ladder.yaml:1: a bracket is not closed"),
        ("bots: [random]\ngmaes: 5", [], 'ladder.yaml:2: unknown key "gmaes". Did you mean "games"?'),
        ("bots: [random]", [], "A game has 2 seats, but the ladder has 1 bot"),
        ("bots: [random]", ["--dry-run"], "A game has 2 seats, but the ladder has 1 bot"),
        ("", ["other.yaml"], "other.yaml: there is no such file"),
        ("", ["--for", "20"], "--for: "),
        ("", ["--for", "0s"], "--for: "),
    ],
)
def test_bad_input_gets_one_message_and_exit_code_2(organiser, ladder, arguments, message):
    (organiser.folder / "plain.py").write_text("print('hello')\n")
    (organiser.folder / "ladder.yaml").write_text(ladder)
    done = organiser("run", *arguments, code=2)
    assert message in done.stderr
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)

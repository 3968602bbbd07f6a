"""`arena close`, and a final that takes its bots from a league."""

import json
import shutil

import pytest

from arena.execution.block import BlockResult
from arena.record.identity import MatchKey
from arena.store.store import Store
from tests.organiser import stand_in, write_bots
from tests.store.playing import enter, play, unplayed

FINAL = "bots: [{from: ladder.yaml, top: 4}]\nformat: knockout\ngames: 10\nsandbox: process\n"


@pytest.fixture
def league(organiser):
    """Six submitted bots that have played, and the file of their final. It gives their order."""
    organiser.ladder("")
    write_bots(organiser.folder, *"abcdef")
    organiser("submit", *(f"{name}.py" for name in "abcdef"))
    (organiser.folder / "final.yaml").write_text(FINAL)
    return [row["bot"] for row in organiser.run()["standings"]]


def names(result):
    return sorted(row["bot"] for row in result["standings"])


def test_a_final_that_has_not_run_says_where_its_bots_will_come_from(organiser, league):
    shown = organiser("standings", "--ladder", "final.yaml").stdout
    assert "The first run takes the top 4 of ladder.yaml." in shown
    assert "arena submit" not in shown
    assert organiser.run("final.yaml")["remarks"] == organiser.run()["remarks"]


def test_a_suggested_command_names_the_ladder_unless_it_is_the_default(organiser):
    def said(*arguments, code=0):
        done = organiser(*arguments, "--ladder", "my cup.yaml", code=code)
        return done.stdout + done.stderr

    write_bots(organiser.folder, "a", "b")
    cup, option = organiser.folder / "my cup.yaml", "--ladder 'my cup.yaml'"
    cup.write_text("games: 4\nsandbox: process\n")
    assert f"Next: arena run {option}" in said("submit", "a.py", "b.py")
    said("run")
    assert f"Next: arena run {option}" in said("void", "a", "--reason", "a power cut")
    assert f"`arena close --undo {option}`" in said("close")
    assert f"`arena close --undo {option}`" in said("submit", "a.py", code=2)
    cup.write_text("games: 4\nsandbox: process\nseed: 1\n")
    assert f"arena standings {option} --season 1" in said("run")
    organiser.ladder("")
    assert organiser("submit", "a.py").stdout.endswith("Next: arena run\n")
    write_bots(organiser.folder, "c")
    assert organiser("submit", "c.py", "--sandbox", "process").stdout.endswith("run --sandbox process\n")


def test_close_refuses_submissions_until_it_is_undone(organiser):
    organiser.ladder("ab")
    write_bots(organiser.folder, "c")
    assert "is closed" in organiser("close").stdout
    assert "already closed" in organiser("close").stdout
    assert "closed to submissions" in organiser("submit", "c.py", code=2).stderr
    assert names(organiser.run()) == ["a", "b"]
    organiser("close", "--undo")
    assert "already open" in organiser("close", "--undo").stdout
    organiser("submit", "c.py")
    assert names(organiser.run()) == ["a", "b", "c"]


def test_a_listed_bot_stays_as_it_was_at_closing_time(organiser):
    organiser.ladder("ab")
    organiser.run()
    write_bots(organiser.folder, "a", habit="in time")
    organiser("close")
    write_bots(organiser.folder, "a", habit="too late")
    (organiser.folder / "b.py").unlink()
    result = organiser.run()
    assert {row["bot"]: row["version"] for row in result["standings"]} == {"a": 2, "b": 1}
    assert "the ladder is closed, so version 2 still plays" in result["notices"]


def test_a_listed_bot_that_is_missing_does_not_keep_a_ladder_open(organiser):
    organiser.ladder("ab")
    (organiser.folder / "b.py").unlink()
    assert "b.py" in organiser("close").stderr
    assert "already closed" in organiser("close").stdout


def test_a_run_waits_for_no_submission_once_the_ladder_is_closed(organiser):
    organiser.ladder("ab", format={"kind": "continuous", "cap": 40, "until": "2999-01-01"})
    organiser.after_games(8, lambda: organiser("close"))
    assert organiser.run()["games"] == 40


def test_a_final_is_seeded_by_rank_under_a_seed_of_its_own(organiser, league):
    final = organiser.run("final.yaml")
    semi_finals = final["stages"][0]["groups"][0]["rounds"][0]["matches"]
    assert [set(match["bots"]) for match in semi_finals] == [{league[0], league[3]}, {league[1], league[2]}]
    assert final["seed_hash"] != json.loads(organiser("standings", "--json").stdout)["seed_hash"]
    assert "still accepts submissions" in final["notices"]
    assert (
        f"{league[3]} qualifies and {league[4]} does not, but they are too close to call" in final["notices"]
    )


def test_a_final_plays_the_frozen_files(organiser, league):
    frozen = {package.digest for block in organiser.blocks for package in block.lineup}
    write_bots(organiser.folder, *league, habit="edited since")
    organiser.blocks.clear()
    assert organiser.run("final.yaml")["games"] == 30
    assert {package.digest for block in organiser.blocks for package in block.lineup} < frozen
    refused = organiser("submit", f"{league[0]}.py", "--ladder", "final.yaml", code=2)
    assert "qualified from ladder.yaml" in refused.stderr


def test_a_final_keeps_its_bots_until_it_has_a_new_seed(organiser, league):
    organiser.run("final.yaml")
    organiser("withdraw", league[0])
    again = organiser.run("final.yaml")
    assert (names(again), again["new_games"]) == (sorted(league[:4]), 0)
    assert "no longer the bots that this ladder took" in again["notices"]
    (organiser.folder / "final.yaml").write_text(f"{FINAL}seed: second try")
    assert names(organiser.run("final.yaml")) == sorted(
        row["bot"] for row in organiser.run()["standings"][:4]
    )


def test_a_final_outlives_its_league_and_can_be_run_from_elsewhere(organiser, league, tmp_path_factory):
    organiser.run("final.yaml")
    (organiser.folder / "ladder.yaml").unlink()
    moved = shutil.copytree(organiser.folder, tmp_path_factory.mktemp("moved") / "contest")
    again = organiser.run(moved / "final.yaml")
    assert (names(again), again["new_games"]) == (sorted(league[:4]), 0)


def test_a_finalist_can_be_withdrawn(organiser, league):
    organiser.run("final.yaml")
    organiser("withdraw", league[0], "--ladder", "final.yaml")
    assert names(organiser.run("final.yaml")) == sorted(league[1:4])


def test_a_version_that_has_not_played_is_not_passed_over(organiser, league):
    write_bots(organiser.folder, league[0], habit="better")
    organiser("submit", f"{league[0]}.py")
    refused = organiser("run", "final.yaml", code=2).stderr
    assert "final.yaml:1: ladder.yaml has bots that it has not ranked yet" in refused


def test_a_knockout_sends_on_its_own_order_and_names_who_came_too_late(organiser):
    organiser.ladder("abcde", format="knockout")
    order = [row["bot"] for row in organiser.run()["standings"]]
    organiser.ladder("abcdef", format="knockout")
    organiser.run()
    (organiser.folder / "final.yaml").write_text(FINAL)
    notices = organiser.run("final.yaml")["notices"]
    assert f"best first: {', '.join(order[:4])}." in notices
    assert "cannot qualify: f." in notices


def test_opponents_and_benched_bots_do_not_qualify(organiser):
    write_bots(organiser.folder, "d", habit="never starts")
    organiser.ladder("abcd", format={"kind": "gauntlet", "against": ["a"]})
    organiser.run()
    (organiser.folder / "final.yaml").write_text(FINAL)
    final = organiser.run("final.yaml")
    assert names(final) == ["b", "c"]
    assert "only 2 bots, not 4" in final["notices"]


@pytest.mark.parametrize(
    ("bots", "reason"),
    [
        ("{from: none.yaml, top: 2}", "there is no ladder file none.yaml"),
        ("{from: final.yaml, top: 2}", "itself"),
        ("{from: unplayed.yaml, top: 2}", "no standings yet"),
        ("{name: a, bot: random}, {from: ladder.yaml, top: 6}", 'two different bots are named "a"'),
    ],
)
def test_refusals(organiser, league, bots, reason):
    (organiser.folder / "unplayed.yaml").touch()
    (organiser.folder / "final.yaml").write_text(f"sandbox: process\nbots: [{bots}]")
    refused = organiser("run", "final.yaml", code=2).stderr
    assert "error: final.yaml:2: " in refused
    assert reason in refused


@pytest.mark.parametrize("dry", [[], ["--dry-run"]])
def test_a_final_names_each_setting_that_differs_from_its_leagues(organiser, league, dry):
    changes = "rules: {jump_in: true}\nseats: 4\nlimits: {memory: 1GiB}\npenalties: {strikes: 1}\n"
    (organiser.folder / "final.yaml").write_text(FINAL + changes)
    assert (
        "in ladder.yaml: rules.jump_in is true, not false; seats is 4, not 2; "
        "limits.memory is 1GiB, not 512MiB; penalties.strikes is 1, not "
    ) in organiser.run("final.yaml", *dry)["notices"]


def test_a_final_is_compared_with_the_settings_that_the_league_was_played_under(organiser, league):
    organiser.ladder("", seats=3)
    assert "settings differ" not in organiser.run("final.yaml")["notices"]


def test_a_bot_that_quits_while_it_is_ahead_does_not_qualify(organiser, monkeypatch):
    def quitting(block):
        """`a` is much the strongest, and leaves its match with `b` after 50 of the 60 games."""
        bots = [package.files()["bot.py"][2:3] for package in block.lineup]
        if b"a" not in bots:
            return stand_in(block)
        key, at = block.seed + block.match_key, bots.index(b"a")
        left = [number for number in block.numbers if number >= 50 and b"b" in bots]
        records = [
            unplayed(number, at) if number in left else play(number, block.settings, key, weak=[1 - at])
            for number in block.numbers
        ]
        return BlockResult(records, 2.0, ("", ""), given_up={at: "it kept dying"} if left else {})

    monkeypatch.setattr("tests.organiser.stand_in", quitting)
    organiser.ladder("abc", games=60)
    *finished, quitter = organiser.run()["standings"]
    assert (quitter["bot"], quitter["status"]) == ("a", "active")
    assert quitter["rating"] > finished[0]["rating"]
    (organiser.folder / "final.yaml").write_text(FINAL.replace("top: 4", "top: 2"))
    assert (
        f"best first: {', '.join(row['bot'] for row in finished)}." in organiser.run("final.yaml")["notices"]
    )


def test_a_bot_that_no_game_links_to_the_anchor_has_no_rank_to_qualify_with(organiser):
    organiser.ladder("ab", anchor="a")
    organiser.run()
    with Store.for_writing(organiser.folder / "ladder.yaml") as store:
        key = MatchKey((enter(store, "c"), enter(store, "d")), 0, 0)
        store.games.add(store.matches.begin(store.seasons.current(), key), [play(n) for n in range(10)])
    (organiser.folder / "final.yaml").write_text(FINAL)
    assert "has bots that it has not ranked yet" in organiser("run", "final.yaml", code=2).stderr

import json

import pytest

from arena.ladder.fixtures import Fixtures
from arena.record.identity import Version
from arena.store.entries import EntryStatus
from arena.store.running import Running
from arena.store.store import Store
from tests import organiser as stand_ins
from tests.ladder.in_process import ShuffledPool
from tests.store.sample import restore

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


@pytest.mark.parametrize("keys", FORMATS, ids=lambda keys: json.dumps(keys)[:30])
def test_a_void_during_a_run_gives_the_games_of_one_after_it(organiser, keys):
    organiser.ladder(BOTS, **keys)
    total = organiser.run()["new_games"]
    organiser("void", "ann", "--reason", "why")
    organiser.run()
    expected = counted(organiser)
    (organiser.folder / ".arena").rename(organiser.folder / "old")
    said, voided = [], []

    def void():
        said.append(organiser("void", "ann", "--reason", "why").stdout)
        voided.extend(game["id"] for game in organiser.games() if game["voided"])

    organiser.after_games(organiser.played + total * 2 // 3, void)
    result = organiser.run()

    assert said[0].endswith("The run that is under way plays them again.\n")
    assert counted(organiser) == expected
    assert [game["id"] for game in organiser.games() if game["voided"]] == voided != []
    assert result["new_games"] == len(expected) + len(voided)


def counted(organiser):
    games = (game for game in organiser.games() if not game["voided"])
    return sorted(
        json.dumps([game["id"].rpartition("-")[2], game["seats"], game["events"]]) for game in games
    )


def test_a_draw_that_was_made_before_the_void_is_not_stored(organiser, monkeypatch):
    stand_ins.write_bots(organiser.folder, "ann", habit="never starts")
    organiser.ladder(BOTS, format="swiss")
    plan, voids = Fixtures.plan, []

    def plan_and_void(fixtures, entrants, *rest):
        made = plan(fixtures, entrants, *rest)
        if not voids and any(each.benched for each in entrants):
            assert made.memory != fixtures.memory
            monkeypatch.setattr(stand_ins, "stand_in", all_start)
            voids.append(organiser("void", "ann", "--reason", "why"))
        return made

    monkeypatch.setattr(Fixtures, "plan", plan_and_void)
    result = organiser.run()
    (organiser.folder / ".arena").rename(organiser.folder / "old")

    assert len(voids) == 1
    assert ranks(result) == ranks(organiser.run())
    assert "was submitted" not in result["notices"]


def test_a_bot_that_is_erased_just_before_its_files_are_read_does_not_stop_the_run(
    organiser, monkeypatch, no_docker
):
    organiser.ladder(BOTS[:2])
    stand_ins.write_bots(organiser.folder, "cy")
    organiser("submit", "cy.py")
    package, erased = Fixtures.package, []

    def erase_and_read(fixtures, bot):
        if bot.name == "cy" and not erased:
            erased.append(organiser("erase", "cy", "--yes"))
        return package(fixtures, bot)

    monkeypatch.setattr(Fixtures, "package", erase_and_read)
    result = organiser.run()

    assert (len(erased), result["games"], len(result["standings"])) == (1, 10, 2)


def test_no_log_is_written_for_games_that_began_before_a_revision(organiser):
    stand_ins.write_bots(organiser.folder, "ann", habit="prints")
    organiser.ladder(BOTS[:2], games=100)

    def remove():
        with Store.for_writing(organiser.folder / "ladder.yaml") as store, store.transaction():
            store.entries.set_status("ann", EntryStatus.WITHDRAWN)
            store.revise()
            store.logs.path(Version("ann", 1)).unlink()

    organiser.after_games(40, remove)
    organiser.run()

    assert not list(organiser.folder.glob(".arena/*.logs/ann*"))


def test_a_run_that_waits_for_submissions_plays_the_voided_matches(organiser, monkeypatch):
    organiser.ladder(BOTS[:2], format={"kind": "continuous", "cap": 16, "until": "2999-01-01"})
    publish, voids = Running.publish, []

    def void_and_then_close(running, progress):
        publish(running, progress)
        if progress.remark and not voids:
            voids.append(organiser("void", "ann", "--reason", "why"))
        elif progress.remark:
            organiser("close")

    monkeypatch.setattr(Running, "publish", void_and_then_close)
    result = organiser.run()

    assert (result["new_games"], result["games"]) == (32, 16)


REMEMBERS = """\
from arena_sdk import Bot

seen = set()

class Remembers(Bot):
    def play(self, turn):
        if not hasattr(self, "deal"):
            self.deal = self.rng.random()
            if self.deal in seen:
                self.log("I have seen this deal")
            seen.add(self.deal)
        return turn.default
"""


def test_no_running_bot_is_dealt_a_voided_game_again(organiser, monkeypatch):
    pool = ShuffledPool(1, seed=1)
    monkeypatch.setattr("arena.execution.pool.LocalPool", lambda _: pool)
    for name in BOTS[:2]:
        (organiser.folder / f"{name}.py").write_text(f"# {name}\n{REMEMBERS}")
    organiser.ladder(BOTS[:2], games=40, limits={"move_time": "10s"})
    receive, voids = pool.receive, []

    def void_and_receive(timeout):
        if not voids and organiser.games():
            voids.append(organiser("void", "ann", "--reason", "why"))
        return receive(timeout)

    monkeypatch.setattr(pool, "receive", void_and_receive)
    assert organiser.run()["games"] == 40

    assert any(game["voided"] for game in organiser.games())
    assert "seen this deal" not in organiser("export", "-", "--private").stdout
    organiser("verify")


def test_it_is_refused_during_a_run_of_an_older_release(organiser):
    restore(2, organiser.folder)
    with Store.for_reading(organiser.folder / "ladder.yaml") as store, store.running.lock():
        assert "older version" in organiser("void", "eager", "--reason", "why", code=2).stderr

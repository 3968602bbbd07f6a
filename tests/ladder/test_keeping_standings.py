"""`keep_standings`: limits that are only loosened continue the season."""

import json
import re

import pytest

from arena.config.ladder import load_ladder
from tests import organiser as stand_ins
from tests.ladder.in_process import ShuffledPool
from tests.ladder.test_voiding import all_start

BOTS = ["ann", "bob"]
LOOSER = {"limits": {"move_time": "200ms"}}
REMARK = (
    r"move_time was raised from 100ms to 200ms on \d{4}-\d\d-\d\d, after 10 games\. The earlier games still"
)


@pytest.fixture
def organiser(organiser):
    organiser.ladder(BOTS)
    organiser.run()
    return organiser


def run_with(organiser, **keys):
    organiser.ladder(BOTS, **keys)
    return organiser.run()


def outcome(result):
    return result["season"], result["games"], result["new_games"]


def follow_advice(result):
    return {"keep_standings": int(re.search(r"`keep_standings: (\d+)`", result["notices"])[1])}


def test_the_season_continues_with_the_new_limits_and_every_output_says_so(organiser):
    result = run_with(organiser, games=16, keep_standings=True, **LOOSER)

    assert outcome(result) == (1, 16, 6)
    assert (result["limits"]["move_time"], organiser.blocks[-1].settings.limits.move_time) == ("200ms", 0.2)
    organiser("site", "site", "--pseudonyms")
    organiser("report", "ann", "out")
    outputs = [
        organiser("standings").stdout,
        organiser("standings", "--json").stdout,
        organiser("standings", "--markdown").stderr,
        organiser("standings", "--csv", "-").stderr,
        *(
            (organiser.folder / file).read_text()
            for file in ("site/index.html", "out/README.md", "out/report.json")
        ),
    ]
    for output in outputs:
        assert re.search(REMARK, " ".join(output.split())), output


def test_each_loosening_is_told_and_removing_the_key_changes_nothing(organiser):
    run_with(organiser, games=16, keep_standings=True, **LOOSER)
    limits = {"move_time": "200ms", "time_bank": "2s", "memory": "1GiB", "processes": 65}
    run_with(organiser, games=16, keep_standings=True, limits=limits)
    result = run_with(organiser, games=16, limits=limits)

    first, second = (remark for remark in result["remarks"] if "raised" in remark)
    assert outcome(result) == (1, 16, 0)
    assert re.match(REMARK, first)
    assert second.startswith(
        "time_bank was raised from 1s to 2s, memory from 512MiB to 1GiB and processes from"
    )
    assert "after 16 games" in second


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        (
            {"limits": {"move_time": "200ms", "memory": "256MiB"}},
            "limits: limits.memory is 256MiB, not 512MiB.",
        ),
        ({"limits": {"tables": 512}}, "limits: limits.tables is 512, not 256."),
        ({"rules": {"hand_size": 5}, **LOOSER}, "limits: rules.hand_size is 5, not 7."),
        ({"seed": "8", **LOOSER}, "limits: the seed is another."),
        ({"keep_standings": 2, **LOOSER}, "there was no season 2."),
    ],
)
def test_any_other_change_starts_a_season_and_says_why(organiser, keys, why):
    result = run_with(organiser, **{"keep_standings": True, **keys})

    assert outcome(result) == (2, 10, 10)
    assert why in result["notices"]


def test_the_standings_can_be_kept_after_a_new_season_has_begun(organiser):
    begun = run_with(organiser, games=4, **LOOSER)
    assert outcome(begun) == (2, 4, 4)
    assert outcome(run_with(organiser, games=4, keep_standings=True, **LOOSER)) == (2, 4, 0)

    kept = run_with(organiser, games=12, **follow_advice(begun), **LOOSER)
    assert outcome(kept) == (1, 12, 2)
    assert any(re.match(REMARK, remark) for remark in kept["remarks"])
    assert outcome(run_with(organiser, games=12, **LOOSER)) == (1, 12, 0)
    run_with(organiser, seed="8")
    assert outcome(run_with(organiser, games=12, **LOOSER)) == (1, 12, 0)


def test_a_limit_that_was_lowered_by_mistake_loses_no_standings(organiser):
    run_with(organiser, games=2, keep_standings=True, limits={"move_time": "1ms"})
    undone = run_with(organiser, games=2, keep_standings=True)
    before = load_ladder(organiser.folder / "ladder.yaml")

    assert (undone["season"], outcome(run_with(organiser, **follow_advice(undone)))) == (2, (1, 10, 0))
    assert load_ladder(organiser.folder / "ladder.yaml").keep_standings != before.keep_standings  # True == 1


def test_the_other_commands_agree_before_the_run(organiser):
    organiser.ladder(BOTS, games=16, keep_standings=True, **LOOSER)

    assert "The next run keeps the standings." in organiser("standings", "--json").stdout
    assert json.loads(organiser("run", "--dry-run", "--json").stdout)["games"] == 6
    organiser("void", "ann", "--reason", "the limit was too tight")
    assert outcome(organiser.run()) == (1, 16, 16)


def test_a_run_that_has_the_old_limits_takes_no_bot_and_no_void(organiser):
    said = []

    def loosen():
        organiser.ladder(BOTS, games=40, keep_standings=True, **LOOSER)
        said.append(organiser("submit", "late=ann.py").stderr)
        said.append(organiser("void", "ann", "--reason", "why", code=2).stderr)

    organiser.after_games(20, loosen)
    assert run_with(organiser, games=40)["games"] == 40
    assert "limits.move_time is 200ms, not 100ms" in said[0]
    assert "still has the old limits" in said[1]


def test_a_final_keeps_its_qualifiers(organiser):
    def final(**keys):
        text = {"bots": [{"from": "ladder.yaml", "top": 2}], "sandbox": "process", "games": 4, **keys}
        (organiser.folder / "final.yaml").write_text(json.dumps(text))
        return organiser.run("final.yaml")

    final()
    (organiser.folder / "ann.py").write_text(f"# a later version\n{stand_ins.EAGER}")
    organiser.run()

    assert outcome(final(keep_standings=True, **LOOSER)) == (1, 4, 0)


def test_a_benched_bot_gets_a_new_chance(organiser, monkeypatch):
    stand_ins.write_bots(organiser.folder, "slow", habit="never starts")
    bots = [*BOTS, "cy", "di", "ed", "slow"]
    organiser.ladder(bots, games=8)
    assert "slow is benched" in organiser.run()["notices"]
    monkeypatch.setattr(stand_ins, "stand_in", all_start)
    organiser.ladder(bots, games=8, keep_standings=True, limits={"start_time": "1m"})

    expected = json.loads(organiser("run", "--dry-run", "--json").stdout)["games"]
    result = organiser.run()
    assert "slow is no longer benched" in result["notices"]
    assert result["new_games"] == expected == 16
    assert {row["status"] for row in result["standings"]} == {"active"}


def test_games_under_both_limits_verify(organiser, monkeypatch):
    (organiser.folder / ".arena").rename(organiser.folder / "old")
    monkeypatch.setattr("arena.execution.pool.LocalPool", lambda _: ShuffledPool(1, seed=1))
    run_with(organiser, games=2, limits={"move_time": "10s"})

    assert outcome(run_with(organiser, games=4, keep_standings=True, limits={"move_time": "20s"})) == (
        1,
        4,
        2,
    )
    organiser("verify")


def test_the_key_is_a_flag_or_a_number(organiser):
    organiser.ladder(BOTS, keep_standings="always")

    assert "true, false or the number of a season" in organiser("run", code=2).stderr

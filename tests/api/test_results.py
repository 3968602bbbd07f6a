import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import FrozenInstanceError
from pathlib import Path

import pytest

from arena import api
from arena_sdk import Rules
from arena_sdk.engine import PRESETS
from tests.organiser import EAGER, write_bots

PAIR = ["a.py", "b.py"]
SHORT = {"games": 4, "seed": 1, "sandbox": "process"}
MARKUP = "<i>$x$&amp;"


@pytest.fixture
def ladder(organiser):
    organiser.ladder(["a", "b"])
    write_bots(organiser.folder, "c")
    write_bots(organiser.folder, "broken", habit="crash")
    return api.Ladder(Path("ladder.yaml"))


def test_every_result_is_a_frozen_value_in_which_a_name_stays_text(ladder):
    named = [f"{MARKUP}=c.py", "a.py"]
    results = [
        api.match(named, **SHORT),
        api.compare(*named, max_games=8, sandbox="process"),
        api.check(named[0]),
        ladder.submit(named[0]),
        ladder.run(dry_run=True),
        ladder.run(),
        ladder.standings(),
        ladder.games(bot=MARKUP),
        ladder.withdraw(MARKUP),
    ]
    for result in results:
        assert MARKUP in repr(result)
        assert "&lt;i&gt;$x$&amp;amp;" in result._repr_html_()
        assert "<i>" not in result._repr_html_()
        assert pickle.loads(pickle.dumps(result)) == result
        result.to_dict().clear()
        assert result.to_dict() == json.loads(json.dumps(result.to_dict())) != {}
        with pytest.raises(FrozenInstanceError):
            setattr(result, next(iter(vars(result))), None)


def test_a_bots_words_cannot_act_on_a_terminal(tmp_path):
    (tmp_path / "loud.py").write_text(f"{EAGER}\nraise ValueError('\\x1b[2J')")
    events = []
    api.match([tmp_path / "loud.py", "random"], progress=events.append, **SHORT)
    for shown in (repr(api.check(tmp_path / "loud.py", sandbox="process")), " ".join(map(str, events))):
        assert "\\x1b[2J" in shown
        assert "\x1b" not in shown


def test_the_fields_of_the_standings_are_those_of_the_json(ladder):
    ladder.submit("broken.py", force=True)
    result = ladder.run()
    rows = result.to_dict()["standings"]

    assert (result.games, result.new_games, result.finished) == (30, 30, True)
    assert result.standings[-1].faults == 20
    for row, values in zip(result.standings, rows, strict=True):
        assert vars(row).items() <= (values | {"faults": sum(values["faults"].values())}).items()
    assert ladder.run().new_games == 0


def test_a_refusal_is_a_result_and_the_others_are_accepted(ladder, organiser):
    result = ladder.submit(["c.py", Path("broken.py")])

    assert not result.accepted
    assert result.submissions[0] == api.SubmissionRow("c", True, 1, True, "")
    assert "KeyError: 'hand'" in result.submissions[1].reason
    again = json.loads(organiser("submit", "c.py", "broken.py", "--json", code=3).stdout)
    assert [(row["bot"], row["accepted"], row["version"], row["new"]) for row in again["submissions"]] == [
        ("c", True, 1, False),
        ("broken", False, None, False),
    ]


@pytest.mark.parametrize(
    ("bot", "reason", "games"),
    [("broken.py", "Fault (crash): it failed", 8), ("ladder.yaml", "a bot is a .py file", 0)],
)
def test_a_failed_check_is_a_result_and_json_with_exit_code_3(ladder, organiser, bot, reason, games):
    result = api.check(bot)
    printed = json.loads(organiser("check", bot, "--json", code=3).stdout)

    assert (result.passed, result.games) == (printed["passed"], printed["games"]) == (False, games)
    assert result.problems[0].startswith(reason)
    assert printed["problems"][0]["reason"].startswith(reason)
    assert " ".join(printed) == (
        "bot passed problems warnings games mean_time worst_time peak_memory log "
        "sandbox rules seats limits penalties"
    )


@pytest.mark.parametrize("preset", PRESETS)
def test_rules_can_be_a_name_a_dict_or_the_sdks_value(ladder, preset):
    rules = Rules.preset(preset)
    for given in (preset, {"preset": preset}, rules, rules.to_dict()):
        assert api.match(PAIR, rules=given, **SHORT | {"games": 1}).to_dict()["rules"] == rules.to_dict()


def test_a_path_is_never_an_example_bot(ladder, organiser):
    Path("random").mkdir()
    Path("random/bot.py").write_text(f"# mine\n{EAGER}")
    api.match([Path("random"), "a.py"], **SHORT)
    assert organiser.blocks[0].lineup[0].files()["bot.py"].startswith(b"# mine")


def test_progress_has_notices_and_statuses_that_count_up(ladder):
    events = []
    api.match(PAIR, games=40, seed="s", sandbox="process", progress=events.append)
    statuses = [(event.done, event.total) for event in events if not event.notice]

    assert statuses == sorted(statuses)
    assert statuses[-1] == (40, 40)
    assert "seed: s" in [str(event) for event in events if event.notice]


def test_an_exception_from_the_callback_stops_a_run_and_keeps_its_games(ladder):
    def stop(event):
        if event.done:
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        ladder.run(progress=stop)
    kept = ladder.standings().games
    assert (kept, ladder.run().new_games) == (8, 2)


def test_matches_in_two_threads_keep_their_replays_apart(tmp_path):
    def play(games):
        api.match(
            ["random"] * 2, games=games, sandbox="process", workers=1, replays=tmp_path / f"{games}.jsonl"
        )
        return len((tmp_path / f"{games}.jsonl").read_text().splitlines())

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(play, [20, 30])) == [20, 30]

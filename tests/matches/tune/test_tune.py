"""`arena tune` and `api.Evaluator`."""

import json

import pytest

from arena import api
from tests.execution.dask_cluster import Cluster

TERMS = {"field": "random", "sandbox": "process", "seed": 1, "rules": {"hand_size": 2, "max_turns": 30}}


def tune(lab, *arguments, games=400, code=0):
    terms = (
        "--field",
        "random",
        "--sandbox",
        "process",
        "--rules",
        json.dumps(TERMS["rules"]),
        "--max-games",
        games,
    )
    return lab.arena("tune", "idler.py", *arguments, *terms, code=code)


@pytest.mark.slow
def test_it_finds_a_real_gain_with_no_restart_and_shows_no_sandbox_a_deal_twice(lab):
    done = tune(lab, "--param", "laziness=0:1", "--set", "depth=3", "--seed", 1, games=1000)
    assert done.stdout.startswith("The gain is real: idler is stronger")
    fixed, best = done.stdout.splitlines()[-1].split()[1::2]
    assert (fixed, float(best.removeprefix("laziness=")) < 0.3) == ("depth=3", True)
    own = [session for session in lab.sessions if session.defaults]
    assert len(own) == 1 + 16 + 2  # the original, the settings, and the two that are compared
    assert all(len(set(session.seeds)) == len(session.seeds) for session in own)
    searched, compared = ({block.seed for block in lab.blocks if block.epoch == epoch} for epoch in (0, 1))
    assert compared.isdisjoint(searched)


def test_a_parameter_that_does_nothing_is_no_gain_and_ends_the_search(lab, monkeypatch):
    monkeypatch.setattr("arena.matches.tune.generations._UNTIL_NO_EFFECT", 2)
    done = tune(lab, "--param", "unused=0:10", "--set", "laziness=0")
    assert done.stdout.startswith("No gain")
    assert "No setting changed the result of any game" in done.stdout
    assert "--set" not in done.stdout


def test_a_search_that_stops_and_goes_on_ends_as_one_that_did_not(lab):
    space = ("--param", "laziness=0:1", "--param", "depth=1..3", "--json")
    whole = json.loads(tune(lab, *space, "--seed", 1).stdout)
    first = json.loads(tune(lab, *space, "--seed", 1, "--state", "tune.json", games=130).stdout)
    state = lab.folder / "tune.json"
    state.write_bytes(b"\xef\xbb\xbf" + json.dumps(json.loads(state.read_text()), indent=1).encode())
    second = json.loads(tune(lab, *space[2:], *space[:2], "--state", "tune.json").stdout)
    assert (first["generations"], second["generations"]) == (1, 2)
    assert (second["best"], second["edge"]) == (whole["best"], whole["edge"])
    assert second["original"] == {"laziness": 0.6, "depth": 2}

    def refusal(*arguments):
        return tune(lab, *arguments, "--state", "tune.json", code=2).stderr

    assert "has a search of laziness=0:1 depth=1..3" in refusal(*space[:2])
    assert "with other fixed values" in refusal(*space, "--set", "unused=2")
    state.write_text(state.read_text().replace('"points": [[', '"points": [[0, '))
    assert "tune.json is damaged" in refusal(*space)


def test_choices_that_crash_or_hang_lose_and_the_search_goes_on(lab):
    result = api.tune("idler.py", param={"trouble": ["crash", "hang", "none"]}, max_games=200, **TERMS)
    assert (result.best, result.improved) == ({"trouble": "none"}, False)


def test_a_bot_that_needs_whole_numbers_is_told_how_to_ask_for_them(lab, monkeypatch):
    monkeypatch.setattr("arena.matches.tune.generations._UNTIL_HOPELESS", 1)
    notices = tune(lab, "--param", "depth=1:8", "--seed", 1, games=9999, code=2).stderr
    assert "With --set depth=4.5, idler crashed" in notices
    assert "If depth must be a whole number, write its range as 1..8." in notices


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--param", "lazy=0:1"), "--param: Idler has no class attribute lazy."),
        (("--param", "depth=1,2,many"), '--param: Idler.depth takes a number, not "many".'),
        (("--param", "depth=1..2", "--set", "lazy=1"), "--set: Idler has no class attribute lazy."),
    ],
)
def test_a_mistake_is_named_before_the_search(lab, arguments, message):
    assert f"error: {message}" in tune(lab, *arguments, code=2).stderr


def test_with_too_few_games_there_is_no_result(lab):
    result = api.tune("idler.py", param={"laziness": (0, 1)}, max_games=10, **TERMS)
    assert (result.best, result.verdict, result.edge) == ({"laziness": 0.6}, "undecided", None)
    assert repr(result).startswith("No result: the games were used up")


def test_an_evaluators_settings_share_the_deals_of_a_call_and_its_sandboxes_stay_warm(lab):
    with api.Evaluator("idler.py", seats=3, **TERMS | {"field": ["random", "tactician"]}) as evaluator:
        eager, same, broken = evaluator.evaluate([{"laziness": 0}, {"laziness": 0}, {"trouble": "crash"}], 20)
        started = len(lab.sessions)
        again = evaluator.evaluate({"laziness": 0}, 20)
    assert (eager, eager.games, eager.faults) == (same, 24, 0)
    assert again.win_rate != eager.win_rate
    assert len(lab.sessions) == started
    assert (broken.win_rate, broken.failure) == (0, "Most of its games had a fault.")


def test_an_evaluator_goes_on_after_a_mistake(lab):
    with api.Evaluator("idler.py", **TERMS) as evaluator:
        with pytest.raises(api.InputError, match="no class attribute lazy"):
            evaluator.evaluate({"lazy": 0})
        with pytest.raises(api.InputError, match="settings must be a dict"):
            evaluator.evaluate("laziness=0")
        assert evaluator.evaluate({}, 2).games == 2


def test_an_opponent_that_cannot_play_ends_it(lab):
    (lab.folder / "broken.py").write_text("from arena_sdk import Bot\nclass B(Bot): pass\nraise Lost(DIED)\n")
    with pytest.raises(api.InputError, match="broken cannot play"):
        api.tune("idler.py", param="depth=1..2", **TERMS | {"field": "broken.py"})


FROM_THE_ENVIRONMENT = """\
import os
from arena_sdk import Bot, client
from arena_sdk.parameters import Parameters

class Plain(Bot):
    def play(self, turn):
        return turn.default if os.environ.get("ARENA_PARAM_WAY", "draw") == "draw" else turn.legal[0]

client.serve(Plain, os.environ["ARENA_REFEREE"], Parameters(Plain), "")
"""


@pytest.mark.slow
def test_a_program_that_reads_only_its_environment_is_tuned_on_a_cluster(arena, tmp_path):
    (tmp_path / "plain").mkdir()
    (tmp_path / "plain/main.py").write_text(FROM_THE_ENVIRONMENT)
    (tmp_path / "plain/bot.yaml").write_text("command: python main.py\n")
    terms = ("--field", "random", "--sandbox", "process", "--rules", json.dumps(TERMS["rules"]), "--seed", 1)
    with Cluster(tmp_path) as cluster:
        cluster.add_worker()
        cluster.await_workers()
        search = ("--param", "way=draw,play", "--max-games", 1000, "--cluster", cluster.address)
        result = json.loads(arena("tune", "plain", *search, *terms, "--json").stdout)
    assert (result["best"], result["original"], result["improved"]) == ({"way": "play"}, {}, True)

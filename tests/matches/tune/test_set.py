"""`--set`, with real sandboxes."""

import json
from dataclasses import replace

import pytest

from arena import api
from arena.execution.pool.inline import InlinePool
from arena.execution.worker.worker import Worker
from arena.matches.spec import match_spec

TELLS = """\
import os
from arena_sdk import Bot

class Tells(Bot):
    patience = 1
    model = "small"

    @classmethod
    def on_load(cls):
        cls.loaded = cls.model

    def play(self, turn):
        self.log(self.patience, self.loaded, os.environ.get("ARENA_PARAM_PATIENCE"))
        return turn.legal[0]
"""


@pytest.fixture
def bot(tmp_path):
    (tmp_path / "tells.py").write_text(TELLS)
    return str(tmp_path / "tells.py")


@pytest.fixture(scope="module")
def worker():
    with Worker() as worker:
        yield worker


def told(worker, bot, parameters, sandbox="process"):
    """What each position says of its patience, its model and the patience that it was started with."""
    spec = match_spec([bot, bot], None, rules=None, limits=None, seed="1", sandbox=sandbox, notify=print)
    (record,) = worker.play(replace(spec.template, numbers=[0], parameters=parameters)).records
    return [text for _, text in sorted({(record.seating[note.seat], note.text) for note in record.notes})]


@pytest.mark.parametrize(
    "sandbox", ["process", pytest.param("docker", marks=[pytest.mark.docker, pytest.mark.slow])]
)
def test_a_warm_sandbox_takes_new_values_unless_on_load_read_them_and_never_changes_seats(
    worker, bot, sandbox
):
    def first(patience, model):
        own, other = told(worker, bot, {0: {"patience": patience, "model": model}}, sandbox)
        assert other == "1 small None"
        return own

    assert first("3", "big") == "3 big 3"
    assert first("4.5", "big") == "4.5 big 3"
    assert first("5", "huge") == "5 huge 5"


@pytest.mark.parametrize("command", [("match", "tells.py", "random"), ("check", "tells.py")])
def test_an_attribute_that_the_bot_lacks_is_bad_input(organiser, monkeypatch, worker, bot, command):
    monkeypatch.setattr("arena.execution.pool.LocalPool", lambda _: InlinePool(worker.play))
    done = organiser(*command, "--set", "patiense=3", "--sandbox", "process", code=2)
    assert done.stdout == ""
    assert done.stderr.endswith(
        "error: --set: Tells has no class attribute patiense. Did you mean patience? "
        "It has patience=1, model=small.\n"
    )


@pytest.mark.slow
def test_it_works_with_debug_and_the_users_own_variables_reach_no_seat(arena, bot):
    options = ("--debug", "--games", 1, "--replays", "-", "--private")
    env = {"ARENA_PARAMS": '{"patience": "9"}', "ARENA_PARAM_PATIENCE": "9"}
    replay = json.dumps(json.loads(arena("match", bot, bot, "--set", "patience=3", *options, env=env).stdout))
    assert "3 small 3" in replay
    assert "1 small None" in replay


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        (["patience"], "'patience' has no value"),
        (["=3"], "'' is not a parameter's name"),
        (["a b=3"], "'a b' is not a parameter's name"),
        (["a=1", "a=2"], "a is given twice"),
        ({"a": 1, "A": 2}, "A is given twice, once as a"),
        ({"a": "x\0"}, "must be one line"),
        ({"a": "x" * 1001}, "up to 1,000"),
        ({f"a{n}": 1 for n in range(101)}, "limit of 100"),
        ({f"a{n}": "x" * 999 for n in range(11)}, "over 10,000 characters"),
        ({"a": object()}, "a value must be a number"),
        (3, "set must be a dict"),
    ],
)
def test_a_bad_setting_is_refused_before_anything_starts(setting, message):
    with pytest.raises(api.InputError, match=message):
        api.match(["random", "random"], set=setting)

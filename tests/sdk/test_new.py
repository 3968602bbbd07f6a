"""`arena new`."""

import subprocess
import sys

import pytest

from arena.bots.sources import load_package
from arena.bots.starter import write_starter
from arena.errors import InputError
from arena_sdk import Rules
from arena_sdk.engine import PRESETS
from arena_sdk.testing import play_games


def test_a_new_bot_passes_its_own_tests(arena, tmp_path):
    assert "arena match 'my bot' random" in arena("new", "my bot").stdout
    done = subprocess.run(
        [sys.executable, "my bot/test_bot.py"], cwd=tmp_path, capture_output=True, check=True
    )
    assert done.stdout.count(b"passed:") == 2


def test_a_new_bot_can_be_submitted_and_plays_every_preset(tmp_path):
    write_starter(tmp_path)
    assert "bot.py" in load_package(tmp_path).files()
    for preset in PRESETS:
        assert sum(s.wins for s in play_games([tmp_path] * 3, 3, rules=Rules.preset(preset))) == 3


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("taken", "test_bot.py already exists"),
        ("taken/test_bot.py/deeper", "a file is in the way"),
        ("random", "example bot"),
        ("mine.py", "arena new mine$"),
        ("mine@2", "looks like a version"),
        ("x" * 300, "longer than"),
    ],
)
def test_a_name_that_cannot_be_used_is_refused_and_nothing_is_written(name, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "taken").mkdir()
    (tmp_path / "taken/test_bot.py").write_text("mine")
    with pytest.raises(InputError, match=message):
        write_starter((tmp_path / name).relative_to(tmp_path))
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["taken", "test_bot.py"]
    assert (tmp_path / "taken/test_bot.py").read_text() == "mine"

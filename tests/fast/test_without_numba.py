"""Numba is an extra: only the simulator needs it."""

import os
import subprocess
import sys

import pytest

from tests.organiser import EAGER


@pytest.fixture
def without_numba(tmp_path):
    """Its variables put a module in Numba's way, which fails as a missing one does."""
    (tmp_path / "hidden").mkdir()
    (tmp_path / "hidden/numba.py").write_text(
        "raise ModuleNotFoundError(\"No module named 'numba'\", name='numba')"
    )
    return {"PYTHONPATH": str(tmp_path / "hidden")}


SCRIPT = """
from arena_sdk.learn import aec_env, gym_env, vector_env
from arena_sdk.testing import play_games

play_games(["tactician", "random"], 2)
aec_env().reset()
gym_env().reset()
for needs_it in ("import arena_sdk.fast", "vector_env()"):
    try:
        exec(needs_it)
    except ModuleNotFoundError as error:
        print(error)
"""


def test_the_rest_of_the_sdk_works_and_the_simulator_says_what_to_install(without_numba):
    printed = subprocess.check_output(
        [sys.executable, "-c", SCRIPT], env=os.environ | without_numba, text=True
    )
    simulator, environment = printed.splitlines()
    assert "requirements.txt" in simulator
    assert "pip install '.[fast]'" in simulator
    assert environment.startswith("No module named 'numba'. vector_env needs")
    assert "pip install '.[learn,fast]'" in environment


def test_a_match_is_played(arena, without_numba):
    played = arena("match", "tactician", "random", "--games", 4, "--sandbox", "process", env=without_numba)
    assert "Played 4 games" in played.stderr


@pytest.mark.slow
@pytest.mark.docker
def test_a_bot_in_a_container_is_told_to_list_it(arena, tmp_path):
    (tmp_path / "mine.py").write_text(f"import arena_sdk.fast\n{EAGER}")
    assert "write numba in its requirements.txt" in arena("check", "mine.py", code=3).stdout

import json
import shutil
import subprocess
import sys

import pytest

from arena.data import shipped
from arena_sdk import Rules
from arena_sdk.engine import PRESETS
from arena_sdk.testing import play_games

FOLDER = shipped("example_bots") / "learner"


@pytest.mark.slow
def test_it_is_clearly_stronger_than_random():
    learner, _ = play_games(["learner", "random"], games=300)
    assert learner.rate - learner.margin > 0.65


@pytest.mark.parametrize("preset", PRESETS)
def test_it_plays_every_preset(preset):
    scores = play_games(["learner", "random", "random"], games=2, rules=Rules.preset(preset, max_rounds=2))
    assert sum(score.wins for score in scores) > 0


def test_its_training_script_writes_weights_that_it_can_play_with(tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "learner")
    subprocess.run([sys.executable, folder / "train.py", "1"], check=True)
    new, old = (json.loads((each / "weights.json").read_text()) for each in (folder, FOLDER))
    assert new != old
    assert [len(unit) for unit in new] == [len(unit) for unit in old]
    assert play_games([folder, "random"], games=2)[0].games == 2

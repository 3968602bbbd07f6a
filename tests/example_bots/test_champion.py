import shutil
import subprocess
import sys
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings

from arena.data import shipped
from arena_sdk import Game, Rules
from arena_sdk.engine import PRESETS
from arena_sdk.testing import ask, load_bot, play_games, turn_at
from tests.engine.positions import table_for
from tests.engine.random_rules import rules_and_seats
from tests.example_bots.test_choices import SENSIBLE
from tests.learn.test_encoder import turns_of

FOLDER = shipped("example_bots") / "champion"


@pytest.mark.slow
def test_it_is_clearly_stronger_than_strategist():
    champion, _ = play_games(["champion", "strategist"], games=2000, seed="test")
    assert champion.rate - champion.margin > 0.55


@pytest.mark.parametrize("case", SENSIBLE)
def test_a_sensible_choice(case):
    turn, move = SENSIBLE[case]
    assert str(ask("champion", turn)) == move


@pytest.mark.parametrize("colors", ["RYGB", "GBYR", "BRGY"])
def test_the_names_of_the_colours_do_not_matter(colors):
    renamed = str.maketrans("RYGB", colors)
    turn = turn_at("R1 R4 G7 G2 G9 Y4 W".translate(renamed), top="R7".translate(renamed))
    plain = turn_at("R1 R4 G7 G2 G9 Y4 W", top="R7")
    assert str(ask("champion", turn)) == str(ask("champion", plain)).translate(renamed)


def test_its_move_does_not_depend_on_the_other_turns_of_the_batch():
    champion = load_bot("champion")
    games = (table_for(Game.new(Rules(), seed=seed)) for seed in range(6))
    turns = [turn for table in games for turn in turns_of(table, Random(0))]
    assert champion.play_many(turns) == [champion.play_many([turn])[0] for turn in turns]


@pytest.mark.parametrize("preset", PRESETS)
def test_it_plays_every_preset(preset):
    scores = play_games(["champion", "random", "random"], games=2, rules=Rules.preset(preset, max_rounds=2))
    assert sum(score.wins for score in scores) > 0


@settings(max_examples=10)
@given(rules_and_seats())
def test_its_moves_are_legal_under_any_rules(setting):
    rules, seats = setting
    with np.errstate(all="raise", under="ignore"):
        assert play_games(["champion", *["random"] * (seats - 1)], games=1, rules=rules)[0].games == 1


def test_it_needs_only_numpy_and_small_weights():
    blocked = "import sys; sys.modules.update(numba=None, gymnasium=None, pettingzoo=None)"
    play = "from arena_sdk.testing import *; print(ask('champion', turn_at('R1', top='R5')))"
    assert subprocess.check_output([sys.executable, "-c", f"{blocked}; {play}"], text=True).strip() == "R1"
    assert (FOLDER / "weights.npz").stat().st_size < 2_000_000


@pytest.mark.slow
def test_its_training_script_learns_to_beat_random_from_nothing(tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "champion")
    (folder / "weights.npz").unlink()
    subprocess.run([sys.executable, folder / "train.py", "30"], check=True)
    assert play_games([folder, "random"], games=400)[0].rate > 0.65

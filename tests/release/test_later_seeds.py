"""The simulator, `champion` and `monte_carlo` came after the first release. Their seeds hold too."""

from hashlib import sha256
from math import inf

import pytest

from arena.bots.examples import example_bots
from arena.bots.folders import read_folder
from arena.bots.package import digest_of
from arena_sdk import Game, Rules, Turn, fast
from arena_sdk.testing import load_bot, play_games

FILES = {"champion": "1b59236091f43aea", "monte_carlo": "c075371a779376f4"}
GAMES = {"champion": "5daa4bf39afe56cc", "monte_carlo": "685cacbc6b68ca91"}


@pytest.mark.parametrize("name", FILES)
def test_the_bot_has_the_same_files(name):
    assert digest_of(read_folder(example_bots()[name]))[:16] == FILES[name]


@pytest.mark.parametrize("name", ["champion", pytest.param("monte_carlo", marks=pytest.mark.slow)])
def test_the_bot_plays_the_same_games(name, monkeypatch):
    monkeypatch.setattr(Turn, "time_left", inf)
    digest = sha256()

    class Watcher(load_bot("tactician")):
        def on_end(self, result):
            digest.update(repr(result.history).encode())

    play_games([name, Watcher], games=4, seed="later")
    play_games([name, Watcher, "random"], games=1, seed="later", rules=Rules.preset("party"))
    assert digest.hexdigest()[:16] == GAMES[name]


def test_the_simulator_plays_the_same_games():
    assert fast.playouts(Game.new(Rules(), 3, seed=1), 1000, seed=1).tolist() == [258, 297, 445]
    winners = [fast.playout(state) for state in fast.deals(12, "party", 4, seed="a")]
    assert winners == [1, 0, 1, 3, 1, 0, 1, 1, 2, 2, 1, 2]

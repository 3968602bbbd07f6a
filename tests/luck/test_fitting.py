import numpy as np
import pytest

from arena.luck import measure_luck, values
from arena_sdk import Rules
from benchmarks._games import play

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("seats", [2, 4])
def test_a_short_fit_in_the_simulator_explains_games_of_the_engine(seats, tmp_path, monkeypatch):
    from benchmarks._fit_luck.__main__ import Plan, fit  # importing it compiles the simulator

    np.savez(tmp_path / "new.npz", **fit(Plan({(Rules(), seats): 100}, 20_000, 200, (32,), 1)))
    monkeypatch.setitem(values.NETWORKS, 901, tmp_path / "new.npz")
    games = [play(["tactician"] * seats, Rules(), "fitted", number) for number in range(1000)]
    luck = measure_luck([game.log for game in games], Rules(), seats, 901)
    won = np.array([game.places for game in games]) == 1

    assert np.corrcoef(np.ravel(luck), won.ravel())[0, 1] > (0.55 if seats == 2 else 0.25)

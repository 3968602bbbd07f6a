import pytest

from tests.ladder.live import GAMES, LiveLadder
from tests.ladder.organiser import Organiser


@pytest.fixture
def organiser(tmp_path, monkeypatch):
    return Organiser(tmp_path, monkeypatch)


@pytest.fixture(scope="session")
def unbroken(tmp_path_factory):
    """The standings and the games of an undisturbed `LiveLadder`: processes, two workers, 256 tables."""
    ladder = LiveLadder(tmp_path_factory.mktemp("unbroken"))
    standings = ladder.finish("--workers", 2)
    assert len(ladder.games()) == 3 * GAMES
    return standings, ladder.games()

import pytest

from tests.ladder.organiser import Organiser


@pytest.fixture
def organiser(tmp_path, monkeypatch):
    return Organiser(tmp_path, monkeypatch)

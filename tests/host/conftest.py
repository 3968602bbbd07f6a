import pytest

from tests.host.hosted import Hosted


@pytest.fixture
def hosted(organiser, monkeypatch):
    """Makes a `Hosted` with these keys in its ladder. It waits far less than a real one."""
    monkeypatch.setattr("arena.host.runner.league._IDLE_SECONDS", 0.01)
    monkeypatch.setattr("arena.host.runner.league.GRACE_SECONDS", 0)
    monkeypatch.setattr("arena.host.runner.checkers._POLL_SECONDS", 0.01)
    monkeypatch.setattr("arena.host.runner.checker._DYING_SECONDS", 0)
    monkeypatch.setattr("arena.host.runner.failures.RETRY_SECONDS", 0.05)
    monkeypatch.setattr("arena.host.runner.ladder_file.SETTLE_SECONDS", 0.02)
    return lambda **keys: Hosted(organiser.folder, **keys)

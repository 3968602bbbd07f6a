import pytest

from tests.names.contest import Contest


@pytest.fixture
def contest(tmp_path, monkeypatch, no_docker):
    contest = Contest(tmp_path, monkeypatch)
    yield contest
    contest.worker.__exit__()

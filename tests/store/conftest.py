import pytest

from arena.store.store import Store


@pytest.fixture
def ladder(tmp_path):
    return tmp_path / "ladder.yaml"


@pytest.fixture
def store(ladder):
    with Store.for_writing(ladder) as opened:
        yield opened

import pytest

from tests.release.released import User


@pytest.fixture
def user(tmp_path):
    return User(tmp_path)

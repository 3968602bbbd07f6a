import pytest

from arena.sandbox.launchers import Launchers
from tests.sandbox.traces import runs

__all__ = ["runs"]


@pytest.fixture(params=["process", pytest.param("docker", marks=pytest.mark.docker)])
def kind(request):
    return request.param


@pytest.fixture
def launchers(runs):
    with Launchers() as launchers:
        yield launchers

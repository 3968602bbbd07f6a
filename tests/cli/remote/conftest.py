import itertools
from types import SimpleNamespace

import pytest

from arena.config.ladder import load_ladder
from arena.store.store import Store
from arena.web.hosting.front import Front
from tests.cli.remote.entrant import Entrant, Proxy

_NUMBERS = itertools.count(1)
_LADDER = (
    "name: Spring league\nhosting: {deadline: 2999-01-01 12:00 UTC, submissions_a_day: 3, max_upload: 1MiB}"
)


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    """The real web application. It has no runner, so the tests give the verdicts."""
    path = tmp_path_factory.mktemp("host") / "ladder.yaml"
    path.write_text(_LADDER)
    with Store.for_writing(path):
        pass
    with Front("127.0.0.1", 0, None, False) as front:
        front.serve(load_ladder(path))
        yield SimpleNamespace(ladder=path, url=front.url.rstrip("/"))


@pytest.fixture
def entrant(host, organiser, monkeypatch):
    return Entrant(f"Otter {next(_NUMBERS)}", host, organiser, monkeypatch)


@pytest.fixture
def proxy(host):
    with Proxy(host.url) as proxy:
        yield proxy

from contextlib import ExitStack

import pytest

from tests.web.hosting.hosts import Host
from tests.web.ladders import empty_ladder


@pytest.fixture
def start(tmp_path):
    """Serves a ladder with this text, and gives its `Host`."""
    with ExitStack() as stack:
        yield lambda text="", **options: stack.enter_context(
            Host(empty_ladder(tmp_path, text)).in_this_process(**options)
        )

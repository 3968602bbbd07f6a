"""A bot that lists numba finds the simulator compiled."""

import pytest

from tests.sandbox.starting import last_words
from tests.sandbox.test_requirements import index, needing, publish

__all__ = ["index"]

COUNT_COMPILED = """
from arena_sdk import fast
functions = fast.deal, fast.step, fast.playout
print(sum(sum(each.stats.cache_misses.values()) for each in functions), fast.playout(fast.deals(1)[0]) >= 0)
"""


@pytest.mark.slow
def test_it_starts_without_compiling(launchers, kind):
    assert last_words(launchers, needing("numba", COUNT_COMPILED), kind) == "0 True\n"


def test_a_numba_that_does_not_work_stops_no_bot_from_starting(launchers, kind, index):
    publish(index, "numba", 1, source="raise SystemExit(137)")
    # Images outlive the test, and are named by their requirements: a plain `numba` would be real bots' too.
    assert last_words(launchers, needing("numba==1", "print('started')"), kind) == "started\n"

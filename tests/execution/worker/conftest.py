import textwrap

import pytest

from arena.bots.package import Package
from arena.config.settings import Limits, Settings
from arena.execution.block import Block
from arena.execution.worker.worker import Worker
from arena.record.checking import differences
from arena_sdk import Rules
from arena_sdk.engine import Penalties
from tests.record.variants import origin_under

PREAMBLE = """
import os, sys, time
from pathlib import Path
from arena_sdk import Bot, Move

class Eager(Bot):
    def play(self, turn):
        return self.rng.choice(turn.plays) if turn.plays else turn.default
"""


def package(source):
    return Package.of({"bot.py": (PREAMBLE + textwrap.dedent(source)).encode()})


@pytest.fixture(scope="module")
def worker():
    with Worker() as worker:
        yield worker


@pytest.fixture
def play(worker):
    """Plays bots written on top of `Eager`; "" is `Eager` itself. Every game must survive `verify`."""

    def play(*sources, games=4, rules=None, penalties=None, block=(), **limits):
        settings = Settings(rules or Rules(), len(sources), Limits(**limits), penalties or Penalties())
        options = {"sandbox": "process", "seconds": 600, **dict(block)}
        lineup = tuple(map(package, sources))
        result = worker.play(Block(lineup, settings, seed="s", match_key="", numbers=range(games), **options))
        assert [record.number for record in result.records] == list(range(len(result.records)))
        assert not any(differences(record, origin_under(settings), "s") for record in result.records)
        return result

    return play

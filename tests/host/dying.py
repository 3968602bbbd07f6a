"""A program that hands in a good and a bad bot, and is killed at one stage: `FOLDER FUNCTION before|after N`.

It prints the id of each receipt that it gets.
"""

import itertools
import os
import pkgutil
import signal
import sys
from pathlib import Path

import arena.execution.pool
from arena.execution.pool.inline import InlinePool
from tests.host.hosted import Hosted, bot
from tests.organiser import stand_in


def die_at(function, moment, call):
    owner, _, name = function.rpartition(".")
    owner, calls = pkgutil.resolve_name(owner), itertools.count(1)
    real = getattr(owner, name)

    def fatal(*arguments, **options):
        due = next(calls) == call
        result = None if due and moment == "before" else real(*arguments, **options)
        return os.kill(os.getpid(), signal.SIGKILL) if due else result

    setattr(owner, name, fatal)


if __name__ == "__main__":
    arena.execution.pool.LocalPool = lambda _: InlinePool(stand_in)
    die_at(sys.argv[2], sys.argv[3], int(sys.argv[4]))
    host = Hosted(Path(sys.argv[1]))
    for content in (bot("good"), bot("bad", "crash")):
        print((receipt := host.upload("Otter", content))["id"], flush=True)
    with host.running():
        host.verdict("Otter", receipt)

"""Compiles `arena_sdk.fast` before a bot starts, since on a slow machine that would take all of `start_time`.

It is only a saving: if it fails, the bot compiles the simulator itself.
"""

import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress

from packaging.requirements import Requirement

from arena.sandbox.disk import content_key, exclusively

COMPILE_SECONDS = 120


def has_numba(requirements: Sequence[str]) -> bool:
    return any(Requirement(each).name.lower() == "numba" for each in requirements)


def compile_here(environment: Mapping[str, str]) -> None:
    """Fill its cache, for the bots that run as processes in this environment."""
    command, nowhere = [sys.executable, "-P", "-c", "import arena_sdk.fast"], subprocess.DEVNULL
    with exclusively(content_key("simulator")), suppress(subprocess.TimeoutExpired):
        subprocess.run(
            command, env=environment, stdin=nowhere, stdout=nowhere, stderr=nowhere, timeout=COMPILE_SECONDS
        )

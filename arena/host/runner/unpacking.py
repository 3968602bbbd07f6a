"""Reads an upload in a process with limits, so that no archive can exhaust the runner or hold it up."""

import pickle
import resource
import signal
import subprocess
import sys
from pathlib import Path

from arena.bots.package import Package
from arena.bots.sources import NotABot, load_package
from arena.config.settings import ContainerOptions
from arena.errors import InputError, MachineError

MAX_CPU_SECONDS = 30
MAX_MEMORY = 2**30

_REMEDY = "Pack it again as a plain zip, with only the files that the bot needs."


def unpack(file: Path, containers: ContainerOptions) -> Package:
    """Raises InputError if it is no bot."""
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps((file, containers)),
        capture_output=True,
        start_new_session=True,
    )
    if done.returncode == -signal.SIGXCPU:
        raise InputError(f"unpacking it takes more than {MAX_CPU_SECONDS} seconds. {_REMEDY}")
    if done.returncode:
        raise MachineError(f"{file} could not be read: {done.stderr.decode(errors='replace')[-500:]}")
    outcome: Package | str = pickle.loads(done.stdout)
    if isinstance(outcome, str):
        raise InputError(outcome)
    return outcome


def _outcome(file: Path, containers: ContainerOptions) -> Package | str:
    file.open("rb").close()  # A failure here is the machine's, and `load_package` would blame the bot.
    try:
        return load_package(file, containers)
    except NotABot as error:
        return error.reason
    except MemoryError:
        return f"unpacking it takes more than {MAX_MEMORY >> 30} GiB of memory. {_REMEDY}"


def _limit(kind: int, most: int) -> None:
    hard = resource.getrlimit(kind)[1]
    resource.setrlimit(kind, (most if hard == resource.RLIM_INFINITY else min(most, hard), hard))


if __name__ == "__main__":
    _limit(resource.RLIMIT_CPU, MAX_CPU_SECONDS)
    _limit(resource.RLIMIT_CORE, 0)
    if sys.platform == "linux":  # macOS refuses it
        _limit(resource.RLIMIT_AS, MAX_MEMORY)
    pickle.dump(_outcome(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)

"""Chooses the kind of sandbox."""

from collections.abc import Callable, Mapping
from typing import Literal

from arena.bots.examples import is_example
from arena.bots.package import Package
from arena.config.settings import SandboxKind
from arena.errors import MachineError

_ABILITIES = {"MemoryLimit": "memory", "CpuCfsQuota": "CPU time", "PidsLimit": "processes"}


def choose_sandbox(
    asked: SandboxKind | Literal["auto"], bots: Mapping[str, Package], notify: Callable[[str], None]
) -> SandboxKind:
    """The kind for these bots, by name. Only the user's own word puts a stranger's code on the host."""
    if asked == "process":
        notify(
            "The bots run as plain processes, which is no security boundary: run only bots that you trust."
        )
        return "process"
    from arena.sandbox.daemon import connect, docker_failures

    try:
        with connect() as api, docker_failures("describe itself"):
            daemon = api.info()
    except MachineError as error:
        strangers = [name for name, package in bots.items() if not is_example(package)]
        if asked == "docker" or strangers:
            needs = f'The bot "{strangers[0]}" needs a container. ' if asked == "auto" else ""
            raise MachineError(
                f"{error} {needs}Start Docker, or, if you trust every bot with your files and network, "
                "add --sandbox process."
            ) from error
        notify(f"{error} The example bots run as plain processes, outside containers.")
        return "process"
    if ignored := [limit for ability, limit in _ABILITIES.items() if daemon.get(ability) is False]:
        notify(f"This Docker cannot limit a bot's {' or '.join(ignored)}. `arena doctor` says what to fix.")
    return "docker"

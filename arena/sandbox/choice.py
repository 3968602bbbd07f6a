"""Chooses the kind of sandbox."""

from collections.abc import Mapping

from arena.bots.examples import is_example
from arena.bots.package import Package
from arena.config.settings import AskedSandbox, SandboxKind
from arena.errors import MachineError
from arena.system import WINDOWS
from arena.text import Notify

_ON_WINDOWS = "On Windows, a bot's threads, cores and file sizes are not limited."


class SandboxChoice:
    """It is made only when there is something to play, so a finished ladder needs no Docker."""

    def __init__(self, asked: AskedSandbox, notify: Notify, *, remote: bool = False) -> None:
        self.asked = asked
        self._notify = notify
        # This machine's Docker says nothing of a cluster's, so there `auto` never falls back.
        self.kind: SandboxKind | None = "docker" if remote and asked != "process" else None

    def kind_for(self, bots: Mapping[str, Package]) -> SandboxKind:
        """A fallback to processes holds only as long as all the bots are example bots."""
        fell_back = self.asked == "auto" and self.kind == "process"
        if self.kind is None or (fell_back and not all(map(is_example, bots.values()))):
            self.kind = choose_sandbox(self.asked, bots, self._notify)
        return self.kind


def choose_sandbox(asked: AskedSandbox, bots: Mapping[str, Package], notify: Notify) -> SandboxKind:
    """The kind for these bots, by name. Untrusted code runs on the host only if the user asks."""
    if asked == "process":
        notify("The bots run as plain processes, which does not protect your machine. Run only trusted bots.")
        if WINDOWS:
            notify(_ON_WINDOWS)
        return "process"
    from arena.sandbox.docker.daemon import connect, describe_daemon

    try:
        with connect() as api:
            ignored = describe_daemon(api).ignored_limits
    except MachineError as error:
        strangers = [name for name, package in bots.items() if not is_example(package)]
        if asked == "docker" or strangers:
            needs = f'The bot "{strangers[0]}" needs a container. ' if asked == "auto" else ""
            remedy = "Install the arena there" if WINDOWS else "Start Docker"
            raise MachineError(
                f"{error} {needs}{remedy}, or, if you trust every bot with your files and network, "
                "choose the process sandbox.",
                advice="For that, add --sandbox process.",
            ) from error
        notify(f"{error} The example bots run as plain processes, outside containers.")
        if WINDOWS:
            notify(_ON_WINDOWS)
        return "process"
    if ignored:
        notify(f"This Docker cannot limit a bot's {' or '.join(ignored)}. `arena doctor` says what to fix.")
    return "docker"

"""What the referee needs of a sandbox, whatever its kind."""

from pathlib import Path
from typing import NamedTuple, Protocol

from arena.config.parameters import Parameters
from arena.sandbox.blame import Ending


class CpuUsage(NamedTuple):
    """Running totals in seconds, over every thread and process of a sandbox. They never fall."""

    cpu: float
    waited: float
    """Time spent ready to run, with no CPU to run on."""


class Paging(NamedTuple):
    """How a sandbox fares under its memory limit."""

    held: int
    """The bytes that the kernel cannot take back, as it can those of cached files."""
    faults: int
    """How often so far it has stopped to wait for a page from disk."""
    reread: int
    """The bytes so far that were dropped from the cache, and then read again."""


class Sandbox(Protocol):
    """One running bot. Any method raises MachineError if the failure is the machine's."""

    def usage(self) -> CpuUsage | None:
        """Cheap enough to call fifty times a second. None where it cannot be read."""

    def memory(self) -> tuple[int, int] | None:
        """The bytes in use now and at the peak. None where they cannot be read."""

    def paging(self) -> Paging | None:
        """None where it cannot be read, or where no limit can make a bot thrash."""

    def exit_cause(self, wait: float = 0.0) -> Ending | None:
        """Why the bot ended. None if it still runs after `wait` seconds.

        Give a `wait` before blaming a bot. Only then is one that still runs checked for outside interference.
        """

    def output(self) -> str:
        """What the bot has printed since the last call, capped. It works after `stop` too."""

    def pause(self) -> None:
        """Raises MachineError at once if that is refused. The bot can still be used or stopped."""

    def resume(self) -> None: ...

    def stop(self) -> None:
        """End the bot with all that it started, and leave nothing behind. A second call does nothing."""


class Launcher(Protocol):
    """One bot, built and ready to be started any number of times."""

    def start(self, socket: Path, parameters: Parameters | None = None) -> Sandbox:
        """Start the bot with `ARENA_REFEREE` leading to `socket`, and with `parameters` in its environment.

        The referee already listens there. The socket is open to all users, and is alone in a folder that
        they can enter, inside one that they cannot.
        """

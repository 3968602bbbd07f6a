"""Why a bot can fail to build or to run, and whose fault each reason is. No other module decides that.

A failure is a bot's only when its own files or conduct explain it. Callers establish the reason from
evidence, such as a status code, the kernel's accounts or a control experiment, and never from a message.
"""

from enum import Enum, auto
from typing import NamedTuple

from arena.errors import InputError, MachineError


class Reason(Enum):
    # While it is built
    BAD_REQUIREMENTS = auto()
    BAD_DOCKERFILE = auto()
    INDEX_DOWN = auto()
    PINS_UNAVAILABLE = auto()
    REGISTRY_DOWN = auto()
    BUILDER_DOWN = auto()
    DISK_FULL = auto()
    BUILT_BEFORE = auto()
    """A Dockerfile fails that once worked, so something else has changed."""
    # While it runs
    UNSTARTABLE = auto()
    NEVER_CONNECTED = auto()
    EXITED = auto()
    KILLED = auto()
    """A SIGKILL with no known sender. Were that excused, a bot could stop a contest by killing itself."""
    OUT_OF_MEMORY = auto()
    TOO_MANY_PROCESSES = auto()
    BROKE_PROTOCOL = auto()
    CLOSED_STREAM = auto()
    HUNG = auto()
    STOPPED = auto()
    OUTSIDE_INTERFERENCE = auto()
    HOST_OUT_OF_MEMORY = auto()
    # At any time
    UNKNOWN = auto()


class BuildFailed(InputError):
    """A bot cannot be built, and its own files are why."""


class Outage(MachineError):
    """A bot cannot be built until an index, a registry or disk space is back. Others can play meanwhile."""


class Ending(NamedTuple):
    """How a bot ended, where that is its own doing."""

    reason: Reason
    text: str
    """It completes "The bot ..."."""


class _Blame(Enum):
    BOT = auto()
    MACHINE = auto()
    SERVICE = auto()
    """The machine's too, but it passes, and holds up only the bots that need the service."""


_BLAME = {
    Reason.BAD_REQUIREMENTS: _Blame.BOT,
    Reason.BAD_DOCKERFILE: _Blame.BOT,
    Reason.INDEX_DOWN: _Blame.SERVICE,
    Reason.PINS_UNAVAILABLE: _Blame.SERVICE,
    Reason.REGISTRY_DOWN: _Blame.SERVICE,
    Reason.BUILDER_DOWN: _Blame.SERVICE,
    Reason.DISK_FULL: _Blame.SERVICE,
    Reason.BUILT_BEFORE: _Blame.SERVICE,
    Reason.UNSTARTABLE: _Blame.BOT,
    Reason.NEVER_CONNECTED: _Blame.BOT,
    Reason.EXITED: _Blame.BOT,
    Reason.KILLED: _Blame.BOT,
    Reason.OUT_OF_MEMORY: _Blame.BOT,
    Reason.TOO_MANY_PROCESSES: _Blame.BOT,
    Reason.BROKE_PROTOCOL: _Blame.BOT,
    Reason.CLOSED_STREAM: _Blame.BOT,
    Reason.HUNG: _Blame.BOT,
    Reason.STOPPED: _Blame.MACHINE,
    Reason.OUTSIDE_INTERFERENCE: _Blame.MACHINE,
    Reason.HOST_OUT_OF_MEMORY: _Blame.MACHINE,
    Reason.UNKNOWN: _Blame.MACHINE,
}
_ERRORS: dict[_Blame, type[BuildFailed | MachineError]] = {
    _Blame.BOT: BuildFailed,
    _Blame.MACHINE: MachineError,
    _Blame.SERVICE: Outage,
}


def build_error(reason: Reason, message: str) -> BuildFailed | MachineError:
    """The error to raise for a failed build. Its class says whose fault that is."""
    return _ERRORS[_BLAME.get(reason, _Blame.MACHINE)](message)


def ending(reason: Reason, text: str) -> Ending:
    """Raises MachineError unless the bot is to blame. `text` completes "The bot ..."."""
    if _BLAME.get(reason) is not _Blame.BOT:
        raise MachineError(f"A bot {text}.")
    return Ending(reason, text)

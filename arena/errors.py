"""The failures that reach a user as one message and an exit code."""

from arena.text import printable


class ArenaError(Exception):
    """Its text says what is wrong, where, and what to do. Flags are named only in `advice`, for the CLI."""

    exit_code = 1

    def __init__(self, message: str, *, advice: str = "") -> None:
        super().__init__(printable(message))
        self.advice = advice


class InputError(ArenaError):
    """Something that the user typed or wrote cannot be used."""

    exit_code = 2


class BadArgument(InputError):
    """Its text begins with the argument's name, which the CLI spells as a flag."""


class CheckFailed(ArenaError):
    """A check ran to its end, and found something wrong."""

    exit_code = 3


class MachineError(ArenaError):
    """Docker, the disk or a worker failed. It is no bot's fault, so unfinished games are played again."""

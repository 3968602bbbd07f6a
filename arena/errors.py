"""The failures that reach a user as one message and an exit code."""


class ArenaError(Exception):
    """A failure whose message says what is wrong, where, and what to do."""

    exit_code = 1


class InputError(ArenaError):
    """Something that the user typed or wrote cannot be used."""

    exit_code = 2


class CheckFailed(ArenaError):
    """A check ran to its end, and what it checked is not in order."""

    exit_code = 3


class MachineError(ArenaError):
    """Docker, the disk or a worker failed. It is no bot's fault, so unfinished games are played again."""

"""The words for how a bot ended, the same in both kinds of sandbox. Each completes "The bot ..."."""

import signal

from arena.config.settings import Limits
from arena.config.units import show_size
from arena.sandbox.blame import Ending, Reason
from arena.sandbox.environment import SCRATCH_BYTES

STOPPED = Ending(Reason.STOPPED, "was stopped")
HOST_OUT_OF_MEMORY = "was killed because the machine ran out of memory. Use fewer workers, or free some"

_WINDOWS_ERRORS = 0xC0000000
_COMMAND_RULE = "Its command must be a script or a static binary for this system"


def exited(code: int) -> str:
    """A negative code is the signal that ended it."""
    if code >= _WINDOWS_ERRORS:
        return f"crashed with Windows error 0x{code:X}"
    if code >= 0:
        return f"exited with code {code}"
    names = {int(known): known.name for known in signal.Signals}
    return f"was killed by {names.get(-code, f'signal {-code}')}"


def out_of_memory(limits: Limits) -> str:
    return f"was killed for exceeding its memory limit of {show_size(limits.memory)}"


def killed_unseen(limits: Limits) -> str:
    """Docker does not always learn that the kernel killed for memory."""
    return f"was killed by SIGKILL, perhaps for exceeding its memory limit of {show_size(limits.memory)}"


def thrashed(limits: Limits) -> str:
    return f"was stopped for filling its memory limit of {show_size(limits.memory)}"


def too_many_processes(limits: Limits) -> str:
    return f"was killed for exceeding its limit of {limits.processes} processes and threads"


def raised(traceback: str, limits: Limits) -> str:
    """Names the limit where the exception is how a bot learns of one. It is a crash whatever the words."""
    last_line = traceback.rstrip().rpartition("\n")[2]
    if "MemoryError" in last_line:
        return f"ran out of memory. Its memory limit is {show_size(limits.memory)}"
    if "No space left on device" in last_line or "File too large" in last_line:
        return f"ran out of space. Its /tmp holds {show_size(SCRATCH_BYTES)}"
    if "can't start new thread" in last_line or "Resource temporarily unavailable" in last_line:
        return f"raised an exception, probably at its limit of {limits.processes} processes and threads"
    return "raised an exception"


def unstartable(reason: str) -> str:
    return f"could not be started ({reason}). {_COMMAND_RULE}"


def exited_as_unstartable(code: int) -> str:
    """A container's init uses a shell's exit codes for that, and so could the bot."""
    return f"{exited(code)}, as a program does that cannot be started. {_COMMAND_RULE}"

"""Waits for a pipe, but not for ever."""

import select
import sys

if sys.platform == "win32":
    from arena.system.windows.pipes import has_input as has_input
else:

    def has_input(descriptor: int, seconds: float) -> bool:
        """Whether, within that time, reading it would no longer block."""
        return bool(select.select([descriptor], [], [], seconds)[0])

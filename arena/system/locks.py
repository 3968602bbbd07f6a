"""Locks on open files. The system frees one when its file is closed, however the process ends."""

import sys

if sys.platform == "win32":
    from arena.system.windows.locks import lock as lock
else:
    import fcntl

    def lock(descriptor: int, *, shared: bool = False, wait: bool = True) -> bool:
        """Returns False if another holds it, unless told to wait."""
        try:
            fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB * (not wait))
        except BlockingIOError:
            return False
        return True

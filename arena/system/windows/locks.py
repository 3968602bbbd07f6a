import time

import pywintypes
import win32con
import win32file
import winerror

from arena.system.windows.errors import as_os_errors

_BEYOND_THE_END = 2**30
"""Windows bars others from reading the bytes that are locked."""
_RETRY_SECONDS = 0.02


def lock(descriptor: int, *, shared: bool = False, wait: bool = True) -> bool:
    while not (taken := _try(descriptor, shared)) and wait:
        time.sleep(_RETRY_SECONDS)  # Ctrl-C could not interrupt a wait inside LockFileEx.
    return taken


def _try(descriptor: int, shared: bool) -> bool:
    place = pywintypes.OVERLAPPED()
    place.Offset = _BEYOND_THE_END
    flags = win32con.LOCKFILE_FAIL_IMMEDIATELY | (0 if shared else win32con.LOCKFILE_EXCLUSIVE_LOCK)
    with as_os_errors():
        try:
            win32file.LockFileEx(win32file._get_osfhandle(descriptor), flags, 1, 0, place)
        except pywintypes.error as error:
            if error.winerror == winerror.ERROR_LOCK_VIOLATION:
                return False
            raise
    return True

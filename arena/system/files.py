"""Files: which names they may have, replacing them, and getting them on to the disk."""

import os
import re
import time
from pathlib import Path

from arena import system

BARRED_CHARACTERS = re.compile(r'[<>:"/\\|?*]')
"""No name on Windows has one."""
DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[\d¹²³]|conin\$|conout\$) *(\.|$)", re.IGNORECASE)
"""On Windows, a name that begins so means a device, in any folder."""

_PAUSES = (0.01, 0.05, 0.2, 0.75)


def is_usable(path: str) -> bool:
    """Whether this system takes a relative path, with `/` between its parts, for just what it says."""
    return not system.WINDOWS or not any(
        BARRED_CHARACTERS.search(part) or DEVICE.match(part) or part.endswith((".", " "))
        for part in path.split("/")
    )


def replace(draft: Path, target: Path) -> None:
    """Windows refuses while either file is open, as a new one briefly is in a virus scanner."""
    for pause in _PAUSES if system.WINDOWS else ():
        try:
            draft.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    try:
        draft.replace(target)
    except PermissionError as error:
        if system.WINDOWS:
            error.strerror = "it is read-only, or open in another program"
        raise


def sync(path: Path) -> None:
    """Waits until a file's content, or a folder's list of names, is on the disk."""
    if system.WINDOWS and path.is_dir():  # It cannot be opened there, and NTFS journals the names.
        return
    descriptor = os.open(path, os.O_RDWR if system.WINDOWS else os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)

"""Where each system keeps a user's files. The XDG variables move them on all."""

import os
import tempfile
from pathlib import Path

from arena.system import WINDOWS


def user_cache() -> Path:
    usual = os.environ.get("LOCALAPPDATA") if WINDOWS else None
    return Path(os.environ.get("XDG_CACHE_HOME") or usual or Path.home() / ".cache").absolute()


def user_settings() -> Path:
    chosen = Path(os.environ.get("XDG_CONFIG_HOME", ""))
    usual = os.environ.get("APPDATA") if WINDOWS else None
    return chosen if chosen.is_absolute() else Path(usual or Path.home() / ".config")


def short_temp() -> Path:
    """Sockets go below it, and a Unix socket's whole path may have only 103 bytes."""
    usual = tempfile.gettempdir()
    return Path(usual if WINDOWS or (len(os.fsencode(usual)) <= 50 and ":" not in usual) else "/tmp")

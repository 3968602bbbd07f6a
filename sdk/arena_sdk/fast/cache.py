"""Where compiled code is kept, so that only the first import has to make it."""

import atexit
import lzma
import marshal
import os
import shutil
import tempfile
from base64 import b64decode, b64encode
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import numba

config: Any = numba.config

_HERE = Path(__file__).parent
_PACKED = _HERE / "precompiled"
"""A bot's image is read-only, so the arena puts what `packed` gives in this file."""


@cache
def cache_folder() -> Path | None:
    """None where nothing can be written."""
    with suppress(OSError):
        folder = _unpacked() if _PACKED.exists() else Path(config.CACHE_DIR or _HERE / "__pycache__", _name())
        folder.mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return folder
    return None


def packed() -> str:
    """All that has been compiled, as text."""
    folder = cache_folder()
    assert folder
    files = {str(file.relative_to(folder)): file.read_bytes() for file in sorted(folder.rglob("*.nb?"))}
    return b64encode(lzma.compress(marshal.dumps(files))).decode()


def _name() -> str:
    """Numba notices a change only in a function's own file, and not in its switch for checking bounds."""
    sources = [file.read_bytes() for file in sorted(_HERE.glob("*.py"))]
    return (
        f"numba-{numba.__version__}-{sha256(repr([sources, config.BOUNDSCHECK]).encode()).hexdigest()[:12]}"
    )


def _unpacked() -> Path:
    """Numba reads a cache only where it could also write."""
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    with suppress(ValueError, lzma.LZMAError):  # Then it is compiled again.
        for name, content in marshal.loads(lzma.decompress(b64decode(_PACKED.read_bytes()))).items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(content)
    return folder

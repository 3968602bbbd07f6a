"""A bot's files, as one immutable value that can be stored and sent."""

import hashlib
import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field

Files = Mapping[str, bytes]
"""Contents by relative path, with `/` between its parts."""

# A bot's own `.arena` folder is always left out, so it cannot forge this file.
_PINS = ".arena/pins.txt"


@dataclass(frozen=True)
class Package:
    digest: str
    """Of the paths and contents of the bot's own files: times, modes and pins do not count."""
    archive: bytes = field(repr=False, hash=False)
    """A zip of those files, and of the pins if there are any."""

    @classmethod
    def of(cls, files: Files, pins: str = "") -> "Package":
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for path, content in sorted({**files, _PINS: pins.encode()}.items()):
                archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED, compresslevel=1)
        return cls(digest_of(files), packed.getvalue())

    def files(self) -> dict[str, bytes]:
        with zipfile.ZipFile(io.BytesIO(self.archive)) as archive:
            return {path: archive.read(path) for path in archive.namelist() if path != _PINS}

    def pins(self) -> str:
        """The exact versions that `requirements.txt` was resolved to, or nothing if it has not been."""
        with zipfile.ZipFile(io.BytesIO(self.archive)) as archive:
            return archive.read(_PINS).decode()


def digest_of(files: Files) -> str:
    digest = hashlib.sha256()
    for path, content in sorted(files.items()):
        digest.update(f"{path}\0{len(content)}\0".encode())
        digest.update(content)
    return digest.hexdigest()

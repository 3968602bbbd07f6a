"""Reads zip and tar archives into memory. Nothing is extracted, so no entry can reach the disk."""

import bz2
import gzip
import io
import lzma
import stat
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable
from typing import IO, Any, cast

from arena.bots.intake import MAX_BYTES, Intake, not_a_file
from arena.errors import InputError

SUFFIXES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
MAX_TAR_BYTES = 2**30
"""A compressed tar must be inflated even to skip what is left out."""

_ZIP_DIRECTORY_BYTES = 16 * 2**20
_TAR_HEADER_BYTES = 16 * 2**10
_TAR_PADDING_BYTES = 16 * 2**20
INFLATERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
# The standard library has no one exception for a damaged archive.
DAMAGE = (
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
    struct.error,
    EOFError,
    IndexError,
    NotImplementedError,
    OSError,
    OverflowError,
    ValueError,
)


def read_archive(source: IO[bytes]) -> dict[str, bytes]:
    """The bot's files. The kind of archive is detected from its first bytes, not from its name."""
    start = source.read(8)
    source.seek(0)
    intake = Intake()
    try:
        if start.startswith(b"PK"):
            _read_zip(_LimitedReader(source), intake)
        else:
            inflate = next((way for magic, way in INFLATERS.items() if start.startswith(magic)), None)
            _read_tar(_LimitedReader(inflate(source) if inflate else source), intake)
    except DAMAGE as error:
        raise InputError(
            f"it is damaged, or not a zip or tar archive ({str(error)[:100]}). Pack it again as a zip."
        ) from None
    return intake.files()


class _LimitedReader(io.RawIOBase):
    """Limits how much zipfile and tarfile read, since they keep headers of any size in memory."""

    def __init__(self, source: IO[bytes]) -> None:
        self._source = source
        self.ration = 0
        self.last_read = b""

    def read(self, size: int = -1, /) -> bytes:
        data = self.last_read = self._source.read(size if 0 <= size <= self.ration else self.ration + 1)
        self.ration -= len(data)
        if self.ration < 0:
            raise InputError("its archive headers are too large. Pack only the bot's own files.")
        return data

    def seek(self, offset: int, whence: int = 0, /) -> int:
        return self._source.seek(offset, whence)

    def tell(self) -> int:
        return self._source.tell()

    def seekable(self) -> bool:
        return True


def _read_zip(source: _LimitedReader, intake: Intake) -> None:
    source.ration = _ZIP_DIRECTORY_BYTES
    with zipfile.ZipFile(source) as archive:
        source.ration = 2 * MAX_BYTES
        for entry in archive.infolist():
            name = _zip_name(entry)
            path = intake.wanted(name)
            kind = stat.S_IFMT(entry.external_attr >> 16)
            if path is None or kind == stat.S_IFDIR or name.endswith(("/", "\\")):
                continue
            if kind not in (0, stat.S_IFREG):
                raise not_a_file(path, link=kind == stat.S_IFLNK)
            if entry.flag_bits & 1:
                raise InputError(f"{path} is encrypted. Pack it again with no password.")
            # zipfile inflates the other methods in one piece, however large.
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise InputError(f"{path} is compressed in an unusual way. Pack it again with Deflate.")
            with archive.open(entry) as content:
                intake.add(path, content)


def _zip_name(entry: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without setting the flag that says so."""
    if entry.flag_bits & 0x800:
        return entry.filename
    try:
        return entry.filename.encode("cp437").decode()
    except UnicodeError:
        return entry.filename


def _read_tar(source: _LimitedReader, intake: Intake) -> None:
    source.ration = _TAR_HEADER_BYTES
    with tarfile.open(fileobj=cast(IO[bytes], source), mode="r:", encoding="utf-8") as archive:
        for entry in archive:
            if entry.size < 0 or not entry.offset < archive.offset <= MAX_TAR_BYTES:
                raise InputError(f"it unpacks to more than {MAX_TAR_BYTES >> 30} GiB. Pack only the bot.")
            path = intake.wanted(entry.name)
            if path is not None and not entry.isdir():
                content = archive.extractfile(entry) if entry.isreg() and not entry.issparse() else None
                if content is None:
                    raise not_a_file(path, link=entry.issym() or entry.islnk())
                source.ration = entry.size
                intake.add(path, content)
            source.ration = _TAR_HEADER_BYTES
            entry.pax_headers = {}  # tarfile keeps every entry until it is closed
            archive.pax_headers = {}
    # tarfile takes a missing or damaged header for the end, and stops short of the compression's checksum.
    if source.last_read != bytes(tarfile.BLOCKSIZE):
        raise EOFError("it ends too soon")
    source.ration = _TAR_PADDING_BYTES
    source.read()

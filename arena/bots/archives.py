"""Lists and reads zip and tar archives. Nothing is extracted, so no entry can reach the disk."""

import bz2
import gzip
import io
import lzma
import re
import stat
import struct
import tarfile
import weakref
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any, cast

from arena.bots.intake import Member, check_entries, not_a_file
from arena.errors import InputError

TAR_OR_ZIP = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
SUFFIXES = (*TAR_OR_ZIP, ".gz", ".bz2", ".xz")
"""A browser saves a second bot.tar.gz as bot.tar-1.gz."""
SNIFFED_BYTES = 512
MAX_TAR_BYTES = 2**30
"""A compressed tar must be inflated even to skip what is left out."""

_ZIP_DIRECTORY_BYTES = 16 * 2**20
_ZIP_HEADER_BYTES = 256 * 2**10
_ARCHIVE = re.compile(
    rb"PK\x03\x04|PK\x05\x06|\x1f\x8b|BZh[1-9]1AY&SY|\xfd7zXZ|.{257}ustar(\0|  \0)", re.DOTALL
)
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


def is_archive(start: bytes) -> bool:
    return bool(_ARCHIVE.match(start))


def unreadable_format(start: bytes) -> str:
    """What to tell the author of an archive that we cannot open. It is empty for any other file."""
    kinds = {b"Rar!\x1a\x07": "RAR", b"7z\xbc\xaf\x27\x1c": "7z"}
    kind = next((kind for magic, kind in kinds.items() if start.startswith(magic)), "")
    return kind and f"it is a {kind} archive, not a zip or tar. Pack it again as a zip."


def list_archive(source: IO[bytes]) -> list[Member]:
    """Its members can be read while `source` is open. Its kind is told by its first bytes, not its name."""
    start = source.read(8)
    source.seek(0)
    if problem := unreadable_format(start):
        raise InputError(problem)
    if start.startswith(b"PK"):
        return _list_zip(_LimitedReader(source), _ZIP_DIRECTORY_BYTES)
    with _explaining_damage():
        inflate = next((way for magic, way in INFLATERS.items() if start.startswith(magic)), None)
        return _list_tar(_LimitedReader(inflate(source) if inflate else source))


def open_zip(path: Path, directory_bytes: int) -> list[Member]:
    """The file stays open for as long as one of its members is in use."""
    file = path.open("rb")
    reader = _LimitedReader(file)
    weakref.finalize(reader, file.close)
    return _list_zip(reader, directory_bytes)


def _list_zip(reader: "_LimitedReader", directory_bytes: int) -> list[Member]:
    reader.ration = directory_bytes
    with _explaining_damage():
        archive = zipfile.ZipFile(reader)
    members = []
    for entry in archive.infolist():
        name = _marked(_zip_name(entry), is_folder=stat.S_ISDIR(entry.external_attr >> 16))
        members.append(Member(name, partial(_open_zipped, archive, reader, entry)))
    return members


def _marked(name: str, *, is_folder: bool) -> str:
    """A folder's name ends in one slash."""
    return f"{name}/" if is_folder and name and not name.endswith(("/", "\\")) else name


@contextmanager
def _explaining_damage() -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise InputError(
            f"it is damaged, or not a zip or tar archive ({str(error)[:100]}). Pack it again as a zip."
        ) from None


class HeadersTooLarge(InputError):
    """An archive's list of files is over its limit."""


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
            raise HeadersTooLarge("its archive headers are too large. Pack only the bot's own files.")
        return data

    def seek(self, offset: int, whence: int = 0, /) -> int:
        return self._source.seek(offset, whence)

    def tell(self) -> int:
        return self._source.tell()

    def seekable(self) -> bool:
        return True


@contextmanager
def _open_zipped(
    archive: zipfile.ZipFile, source: _LimitedReader, entry: zipfile.ZipInfo
) -> Iterator[IO[bytes]]:
    path, kind = _zip_name(entry), stat.S_IFMT(entry.external_attr >> 16)
    if kind not in (0, stat.S_IFREG):
        raise not_a_file(path, link=kind == stat.S_IFLNK)
    if entry.flag_bits & 1:
        raise InputError(f"{path} is encrypted. Pack it again with no password.")
    # zipfile inflates the other methods in one piece, however large.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{path} is compressed in an unusual way. Pack it again with Deflate.")
    source.ration = _ZIP_HEADER_BYTES + min(entry.compress_size, 2 * entry.file_size)
    with _explaining_damage(), archive.open(entry) as content:
        yield content


def _zip_name(entry: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without setting the flag that says so."""
    if entry.flag_bits & 0x800:
        return entry.filename
    try:
        return entry.filename.encode("cp437").decode()
    except UnicodeError:
        return entry.filename


def _list_tar(source: _LimitedReader) -> list[Member]:
    source.ration = _TAR_HEADER_BYTES
    members: list[Member] = []
    archive = tarfile.TarFile(fileobj=cast(IO[bytes], source), encoding="utf-8")
    for entry in archive:
        if entry.size < 0 or not entry.offset < archive.offset <= MAX_TAR_BYTES:
            raise InputError(f"it unpacks to more than {MAX_TAR_BYTES >> 30} GiB. Pack only the bot.")
        members.append(
            Member(
                _marked(entry.name, is_folder=entry.isdir()), partial(_open_tarred, archive, source, entry)
            )
        )
        check_entries(len(members))
        source.ration = _TAR_HEADER_BYTES
        entry.pax_headers = {}  # tarfile keeps every entry
        archive.pax_headers = {}
    # tarfile takes a missing or damaged header for the end, and stops short of the compression's checksum.
    if source.last_read != bytes(tarfile.BLOCKSIZE):
        raise EOFError("it ends too soon")
    source.ration = _TAR_PADDING_BYTES
    source.read()
    return members


@contextmanager
def _open_tarred(
    archive: tarfile.TarFile, source: _LimitedReader, entry: tarfile.TarInfo
) -> Iterator[IO[bytes]]:
    content = archive.extractfile(entry) if entry.isreg() and not entry.issparse() else None
    if content is None:
        raise not_a_file(entry.name, link=entry.issym() or entry.islnk())
    source.ration = entry.size
    with _explaining_damage(), content:
        yield content

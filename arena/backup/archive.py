"""The zip or tar around a backup's files. They pass through in pieces, so memory does not grow with them."""

import bz2
import gzip
import lzma
import stat
import tarfile
import zipfile
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import IO, Any

from arena.backup import manifest
from arena.backup.manifest import DamagedBackup, Manifest, NotABackup
from arena.bots.archives import DAMAGE, INFLATERS

Member = tuple[str, Iterator[bytes]]
"""A name and the content, which must be read before the next member."""

_CHUNK = 2**20
# The quickest levels, since most of a store is packed already.
_GZIP = partial(gzip.GzipFile, "", "wb", 1)
_BZIP2 = partial(bz2.open, mode="wb")
_XZ = partial(lzma.open, mode="wb", preset=1)
_TARS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".tar": nullcontext,
    ".gz": _GZIP,
    ".tgz": _GZIP,
    ".bz2": _BZIP2,
    ".tbz2": _BZIP2,
    ".xz": _XZ,
    ".txz": _XZ,
}
SUFFIXES = (".zip", *_TARS)


def pack(file: IO[bytes], suffix: str, folder: Path, names: Iterable[str]) -> None:
    """A tar if the suffix promises one, and otherwise a zip."""
    if compress := _TARS.get(suffix.lower()):
        with compress(file) as stream, tarfile.open(fileobj=stream, mode="w") as tar:
            for name in names:
                tar.add(folder / name, name)
    else:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name in names:
                archive.write(folder / name, name)


@contextmanager
def opened(path: Path) -> Iterator[tuple[Manifest, Iterator[Member]]]:
    """The manifest, and the other files. The kind of archive follows from its bytes, not from its name."""
    with path.open("rb") as file:
        members = _members(file)
        try:
            name, chunks = next(members, ("", iter(())))
            if name != manifest.NAME:
                raise NotABackup
            content = bytearray()
            for chunk in chunks:
                content += chunk
                if len(content) > manifest.MAX_BYTES:
                    raise DamagedBackup(f"its manifest is over {manifest.MAX_BYTES >> 20} MiB")
            yield Manifest.from_bytes(bytes(content)), members
        finally:
            members.close()


def _members(file: IO[bytes]) -> Generator[Member, None, None]:
    start = file.read(tarfile.BLOCKSIZE)
    file.seek(0)
    inflate = next((way for magic, way in INFLATERS.items() if start.startswith(magic)), None)
    with _as_damage():
        if start.startswith(b"PK"):
            yield from _zip_members(file)
        elif inflate or start.startswith(b"ustar", 257):
            yield from _tar_members(inflate(file) if inflate else file)


def _zip_members(file: IO[bytes]) -> Iterator[Member]:
    with zipfile.ZipFile(file) as archive:
        for entry in archive.infolist():
            # zipfile inflates the other methods in one piece, however large.
            usual = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            if entry.flag_bits & 1 or not usual or stat.S_ISLNK(entry.external_attr >> 16):
                raise NotABackup
            with archive.open(entry) as content:
                yield entry.filename, _chunks(content)


def _tar_members(stream: IO[bytes]) -> Iterator[Member]:
    with tarfile.open(fileobj=stream, mode="r:") as tar:
        for entry in tar:
            content = tar.extractfile(entry) if entry.isreg() else None
            if content is None:
                raise NotABackup
            yield entry.name, _chunks(content)
    stream.read(_CHUNK)  # tarfile stops short of the compression's checksum
    if stream.tell() % tarfile.RECORDSIZE:
        raise EOFError("it ends too soon")


def _chunks(content: IO[bytes]) -> Iterator[bytes]:
    with _as_damage():
        while chunk := content.read(_CHUNK):
            yield chunk


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except zipfile.BadZipFile as error:
        raise DamagedBackup(
            str(error)[:100].replace("File is not a zip file", "its end is missing")
        ) from None
    except DAMAGE as error:
        raise DamagedBackup(str(error)[:100]) from None

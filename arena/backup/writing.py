"""`arena backup`."""

import os
import tempfile
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from arena.backup import archive
from arena.backup.gathering import Gathering
from arena.backup.manifest import NAME, BadBackup, Checksum, Manifest
from arena.backup.summary import Summary
from arena.config.ladder import load_ladder
from arena.config.location import STORE_FOLDER
from arena.config.new_files import check_space
from arena.errors import InputError
from arena.report.suffixes import Output, check_suffix
from arena.system.files import replace, sync
from arena.text import printable

_BACKUP = Output("a zip or tar archive", archive.SUFFIXES)


def write_backup(ladder: Path, file: Path) -> Summary:
    """The file appears whole or not at all, and only its owner can read it."""
    if not ladder.is_file():
        load_ladder(ladder)  # for its advice
    target = Path(os.path.realpath(file))
    _check_place(file, target)
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".arena-", suffix=".part") as scratch:
            folder, draft = Path(scratch, "ladder"), Path(scratch, "draft")
            gathering = Gathering(ladder, folder, file)
            gathering.add_ladder(ladder)
            manifest = _write_manifest(folder, gathering)
            draft.touch(mode=0o600)
            with draft.open("wb") as stream:
                archive.pack(stream, file.suffix, folder, [NAME, *manifest.files])
            sync(draft)
            replace(draft, target)
            sync(target.parent)
    except OSError as error:
        check_space(file, error)
        raise
    return Summary(file, manifest, gathering.ladders[manifest.ladders[0]])


def _check_place(file: Path, target: Path) -> None:
    check_suffix(file, _BACKUP)
    if str(file) == "-" or target.is_dir():
        raise InputError(f"{file} is not a file's name. Give one, such as backup.zip.")
    if not target.parent.is_dir():
        raise InputError(f"{file}: there is no folder {file.parent}. Create it first.")
    if not os.access(target.parent, os.W_OK):
        raise InputError(f"{file} cannot be written: its folder is read-only. Choose another place.")
    if STORE_FOLDER in target.parent.parts:
        raise InputError(f"{file} would lie beside the store, and be lost with it. Choose another place.")
    if target.exists() and not _is_replaceable(target):
        raise InputError(f"{file} is not an earlier backup, so it is not overwritten. Give another name.")


def _is_replaceable(target: Path) -> bool:
    """An empty file is, since that is what `mktemp` leaves."""
    if not target.is_file():
        return False
    with suppress(BadBackup), archive.opened(target):
        return True
    return not target.stat().st_size


def _write_manifest(folder: Path, gathering: Gathering) -> Manifest:
    paths = {
        path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()
    }
    for name in paths:
        if name == NAME or "\\" in name or printable(name) != name:
            raise InputError(f"a backup cannot hold a file named {name!r}. Rename it.")
    manifest = Manifest(
        created=datetime.now(UTC).replace(microsecond=0),
        ladders=list(gathering.ladders),
        notes=list(map(printable, gathering.notes)),
        files={name: Checksum.of(path) for name, path in paths.items()},
    )
    (folder / NAME).write_bytes(manifest.to_bytes())
    for path in (folder / NAME, *paths.values()):
        path.chmod(0o600)  # for whoever unpacks it by hand
    return manifest

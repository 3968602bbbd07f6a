"""The first file in a backup: what it is, and the size and hash of every other file."""

import hashlib
import json
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, AwareDatetime, BaseModel, NonNegativeInt, PositiveInt

from arena.errors import InputError

NAME = "arena-backup.json"
KIND = "uno-arena backup"
FORMAT = 1
MAX_BYTES = 64 * 2**20


class BadBackup(InputError):
    """Its text follows the name of the file."""


class NotABackup(BadBackup):
    def __init__(self) -> None:
        super().__init__("is not a backup. Name a file that `arena backup` wrote.")


class DamagedBackup(BadBackup):
    def __init__(self, symptom: str) -> None:
        super().__init__(f"is damaged or cut short ({symptom}). Copy it again, or use an earlier backup.")


def _safe(name: str) -> str:
    if "\0" in name or "\\" in name or {"", ".", ".."} & set(name.split("/")):
        raise BadBackup(f"has a file with an unsafe name, {name[:100]!r}. `arena backup` did not write that.")
    return name


_Name = Annotated[str, AfterValidator(_safe)]


class Checksum(BaseModel, frozen=True):
    size: NonNegativeInt
    sha256: str

    @classmethod
    def of(cls, path: Path) -> Self:
        with path.open("rb") as file:
            return cls(size=path.stat().st_size, sha256=hashlib.file_digest(file, "sha256").hexdigest())


class Manifest(BaseModel, frozen=True):
    kind: str = KIND
    format: PositiveInt = FORMAT
    created: AwareDatetime
    ladders: list[_Name]
    """The one that was backed up, and then those that it takes qualifiers from."""
    notes: list[str]
    """What whoever restores it must know."""
    files: dict[_Name, Checksum]

    def to_bytes(self) -> bytes:
        return json.dumps(self.model_dump() | {"created": self.created.isoformat()}, indent=1).encode()

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        try:
            fields = json.loads(content)
            if fields["kind"] != KIND:
                raise NotABackup
            if fields["format"] > FORMAT:
                raise BadBackup(
                    f"was written by a newer version of arena (format {fields['format']}; this one reads up "
                    f"to {FORMAT}). Upgrade arena to restore it."
                )
            manifest = cls.model_validate(fields)
        except (ValueError, TypeError, KeyError, RecursionError):
            raise DamagedBackup("its manifest cannot be read") from None
        if not (manifest.ladders and manifest.files.keys() >= set(manifest.ladders)):
            raise DamagedBackup("its manifest lists no ladder file")
        return manifest

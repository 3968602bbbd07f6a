"""A bot on its way onto a ladder, and the receipt for it."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from arena.bots.package import Package
from arena.store.entries import Entry, EntryStatus, Qualification


@dataclass(frozen=True)
class Submission:
    name: str
    path: Path | None = None
    package: Package | None = None
    """Its files, once they are read."""
    given: str = ""
    """How it was typed, or its place in a roster."""
    team: str | None = None
    """None leaves it in the team that it had, and an empty one takes it out."""
    columns: tuple[tuple[str, str], ...] | None = None
    listed: bool = False
    """Whether the ladder file names it."""
    origin: Qualification | None = None
    refusal: str = ""

    @property
    def digest(self) -> str | None:
        return self.package.digest if self.package else None

    def is_latest_of(self, entry: Entry | None) -> bool:
        return bool(entry and entry.versions and entry.versions[-1].digest == self.digest)

    def stays_benched(self, entry: Entry | None) -> bool:
        """Every run takes the listed bots again, so for those only new files count as a new attempt."""
        benched = entry is not None and entry.listed and entry.status is EntryStatus.BENCHED
        return self.listed and benched and self.is_latest_of(entry)


class Receipt(NamedTuple):
    name: str
    version: int
    """The one that plays now, or 0."""
    new: bool = False
    returned: bool = False
    """Whether it had been withdrawn or benched."""
    refusal: str = ""
    """Anyone may see its first line."""
    readable: bool = True
    """Whether its files are a bot at all."""

"""A bot on its way onto a ladder, and the receipt for it."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from arena.bots.package import Package
from arena.entries.exports.layout import HandIn
from arena.store.entries import Entry, EntryStatus, Qualification, Student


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
    in_bulk: bool = False
    """Whether it only came along with others, in an export, a roster or a list of paths."""
    shown: str | None = None
    """The name that a qualifier has on the ladder that it comes from."""
    received: float | None = None
    """When the host took it in. It counts even if the ladder has closed since."""
    hand_in: HandIn | None = None
    """Its files in an export, which are read in place of `path`."""
    student: Student | None = None
    by_student: bool = False
    """Whether nobody chose its name, so that it goes to the entry that its student has."""
    late: bool = False
    """Whether the organiser takes it as a late entry, even on a closed ladder."""
    unused: tuple[str, ...] = ()
    """The files that were handed in and are not part of the bot."""

    @property
    def digest(self) -> str | None:
        return self.package.digest if self.package else None

    def version_in(self, entry: Entry | None) -> int | None:
        """The number of the entry's version that has these files, if there is one."""
        return entry.version_with(self.digest) if entry else None

    def is_unchanged(self, entry: Entry | None) -> bool:
        return entry is not None and self.version_in(entry) == entry.playing

    def stays_withdrawn(self, entry: Entry | None) -> bool:
        """`arena withdraw` holds until the bot is named. Leaving the ladder file is no such decision."""
        if entry is None or entry.status is not EntryStatus.WITHDRAWN:
            return False
        return self.in_bulk and (not entry.listed or entry.origin is not None)

    def stays_benched(self, entry: Entry | None) -> bool:
        """Every run takes the listed bots again, so for those only new files count as a new attempt."""
        benched = entry is not None and entry.listed and entry.status is EntryStatus.BENCHED
        return self.listed and benched and self.is_unchanged(entry)


class Receipt(NamedTuple):
    name: str
    """As it is shown."""
    version: int
    """The one that plays now, or 0."""
    new: bool = False
    returned: bool = False
    """Whether it had been withdrawn or benched."""
    refusal: str = ""
    """Anyone may see its first line."""
    readable: bool = True
    """Whether its files are a bot at all."""
    switched: bool = False
    """Whether its files are those of a stored version other than the one that played until now."""
    left_out: bool = False
    """Whether it stays withdrawn."""
    late: bool = False
    """Whether the version that it was accepted as is marked late."""
    student: Student | None = None
    unused: tuple[str, ...] = ()

    @property
    def changed(self) -> bool:
        return self.new or self.switched or self.returned

"""What each course system's module makes of an export."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from arena.bots.intake import Member, wanted
from arena.bots.sources import Loaded, load_members
from arena.config.settings import ContainerOptions
from arena.entries.exports.items import Item
from arena.errors import InputError
from arena.store.entries import Student

NOTHING = "Nothing was handed in."


@dataclass
class HandIn:
    """All that one student or group handed in."""

    name: str
    """For a new entrant."""
    student: Student
    files: list[Member] = field(default_factory=list)
    folders: list[Item] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    """What cannot be the bot, such as typed text or an earlier attempt."""
    late: bool | None = None
    """None if the export does not tell."""
    paths: list[str] = field(default_factory=list)
    """What it is called in the export."""
    rename: Callable[[list[Member]], list[Member]] = list
    """Undoes what the system did to the names of its files."""
    first_choice: Callable[[list[Member]], list[Member]] = lambda _: []
    """The files to take if they are a bot, whatever else there is."""

    def members(self) -> list[Member]:
        return self.rename([*self.files, *(member for each in self.folders for member in each.members())])

    def load(self, containers: ContainerOptions) -> Loaded:
        members = self.members()
        if not (members or self.folders):
            if not self.unused:
                raise InputError(NOTHING)
            raise InputError(f"No file was handed in, only {self.unused[0]}. Upload your bot.py as a file.")
        if chosen := self.first_choice(members):
            with suppress(InputError):
                return self._with_rest(chosen, members, containers)
        package, left_out = load_members(members, containers)
        return Loaded(package, (*left_out, *self.unused))

    def _with_rest(self, chosen: list[Member], members: list[Member], containers: ContainerOptions) -> Loaded:
        package, left_out = load_members(chosen, containers)
        taken = {each.open for each in chosen}
        rest = {each.name.partition("/")[0] for each in wanted(members) if each.open not in taken}
        return Loaded(package, (*left_out, *sorted(rest), *self.unused))


@dataclass(frozen=True)
class Layout:
    system: str
    title: str
    hand_ins: list[HandIn]
    certain: bool = True
    """False if one bot's own files could have such names too."""
    records: Iterable[str] = ()
    """The system's own files about the hand-ins, which are nobody's work."""


def number(digits: str) -> str:
    """As a gradebook has it."""
    return digits.lstrip("0") or "0"

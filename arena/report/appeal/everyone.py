"""The reports of all entrants, a folder each."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path

from arena.config.location import STORE_FOLDER
from arena.errors import InputError
from arena.record.replay import Replay
from arena.report.appeal.appeal import Appeals
from arena.report.appeal.files import write_appeal
from arena.report.own_files import replace_own_files
from arena.report.standings.standings import Standings
from arena.store.entries import Entry
from arena.store.store import Store
from arena.system.files import BARRED_CHARACTERS, DEVICE
from arena.text import folded

_MOST_BYTES = 120


def write_appeals(
    store: Store, standings: Standings, folder: Path, page_of: Callable[[Replay], str]
) -> tuple[int, list[str]]:
    """Returns how many it wrote, and the folders of former entrants that hold somebody else's files."""
    if STORE_FOLDER in folder.resolve().parts:
        raise InputError(f"{folder} belongs to a ladder. Name another folder.")
    opponents = {row.bot.name for row in standings.rows if row.opponent}
    entries = [entry for entry in store.entries.all() if entry.shown not in opponents]
    appeals = Appeals(store, standings)

    def fill(draft: Path) -> list[str]:
        for entry, name in zip(entries, folder_names(entries), strict=True):
            (draft / name).mkdir()
            write_appeal(store, appeals.of(entry), draft / name, page_of)
        return [path.relative_to(draft).as_posix() for path in draft.rglob("*") if path.is_file()]

    return len(entries), replace_own_files(folder, "report", fill)


def folder_names(entries: Sequence[Entry]) -> Iterator[str]:
    """They are valid and distinct on Windows, macOS and Linux."""
    taken: set[str] = set()
    for name in map(_folder_name, entries):
        numbered = (name if number == 1 else f"{name} ({number})" for number in count(1))
        free = next(each for each in numbered if folded(each) not in taken)
        taken.add(folded(free))
        yield free


def _folder_name(entry: Entry) -> str:
    name = BARRED_CHARACTERS.sub("-", entry.shown).encode()[:_MOST_BYTES].decode(errors="ignore")
    name = name.lstrip(". -~").rstrip(". ") or "entrant"
    if entry.student and entry.student.system == "moodle" and entry.student.id.isdigit():
        # Moodle splits it at underscores, and before version 4.1 needs the last one.
        person = name.removesuffix(f"_{entry.student.id}").replace("_", " ")
        return f"{person}_{entry.student.id}_assignfeedback_file_"
    return f"_{name}" if DEVICE.match(name) else name

"""Tells a course system's export from one bot's folder or zip."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from arena.bots.finding import holds_bot, top_bot
from arena.bots.folders import on_disk
from arena.bots.intake import wanted
from arena.entries.course_exports import course_folder
from arena.entries.exports import blackboard, canvas, github, gradescope, moodle
from arena.entries.exports.identity import student_in_file
from arena.entries.exports.items import Item, folder_item, zip_item
from arena.entries.exports.layout import HandIn, Layout
from arena.errors import InputError
from arena.text import Notify, printable

_SYSTEMS = (moodle, gradescope, blackboard, canvas, github)
_MOST_ENCLOSING = 3
_ONE_STUDENT = (
    "{path} holds one bot, so it is not taken for an export from {title}. To enter the bot under the "
    "student's name, give the student's own folder, unpacked, or set the name."
)


class Export(NamedTuple):
    system: str
    title: str
    hand_ins: list[HandIn]
    skipped: tuple[str, ...]
    """The files and folders that belong to no student."""


def read_export(path: Path, notify: Notify) -> Export | None:
    """None for anything else."""
    is_folder = path.is_dir()
    if course_folder(path) or (not is_folder and student_in_file(path.name)):
        return None  # A student chose what is in it.
    whole = folder_item(path) if is_folder else zip_item(path) if _is_zip(path) else None
    top = whole
    for depth in range(_MOST_ENCLOSING + 1):
        if not (whole and top):
            break
        items = [each for each in top.children() if not each.is_litter]
        has_bot = top_bot([each.file for each in items if each.file], dockerfiles=False) is not None
        for system in (moodle,) if has_bot else _SYSTEMS:
            layout = system.read(top, items)
            if not (layout.hand_ins and (layout.certain or _has_two_bots(layout.hand_ins))):
                continue
            # Moodle's numbered folders have always made a folder an export, even with a bot beside them.
            numbered = any(each.folders and each.student.id != moodle.NO_GROUP for each in layout.hand_ins)
            unpacked = is_folder and not depth and system is moodle and numbered
            if unpacked or not (has_bot or (len(items) == 1 and _is_one_bot(whole))):
                return _export(layout, items)
            if not has_bot:
                notify(_ONE_STUDENT.format(path=printable(str(path)), title=layout.title))
            return None
        top = items[0] if len(items) == 1 and not items[0].file else None
    return None


def _is_zip(path: Path) -> bool:
    """By its first bytes, since a tar or a .py file may have a zip in it."""
    return on_disk(path.resolve(), path.name).start(4) == b"PK\x03\x04"


def _is_one_bot(whole: Item) -> bool:
    """A bot with folders around it, whatever they are called. Its contents must not choose its name."""
    with suppress(InputError):
        return top_bot(wanted(whole.members()), dockerfiles=True) is not None
    return False


def _has_two_bots(hand_ins: Sequence[HandIn]) -> bool:
    return len(hand_ins) > 1 and len(list(islice(filter(_holds_bot, hand_ins), 2))) == 2


def _holds_bot(hand_in: HandIn) -> bool:
    with suppress(InputError):
        return holds_bot(hand_in.members())
    return False


def _export(layout: Layout, items: Sequence[Item]) -> Export:
    known = {*layout.records, *(path for each in layout.hand_ins for path in each.paths)}
    skipped = tuple(printable(each.name) for each in items if each.name not in known)
    return Export(layout.system, layout.title, layout.hand_ins, skipped)

"""Moodle's "Download all submissions", as mod/assign/classes/downloader.php names it."""

import re
from collections.abc import Sequence

from arena.bots.archives import TAR_OR_ZIP
from arena.bots.intake import Member, wanted
from arena.entries.exports.items import Item
from arena.entries.exports.layout import HandIn, Layout, number
from arena.store.entries import Student

NO_GROUP = "0"
"""Moodle's own number for those who are in no group. Their folder has none."""

_NAME = re.compile(r"(?P<who>.+?)_assignsubmission_(?P<kind>[a-z0-9]+)(?:_(?P<file>.*))?", re.DOTALL)
_NUMBERED = re.compile(r"(.+)_([0-9]+)", re.DOTALL)
_BOT_FILES = {"bot.py", "bot.yaml", "bot.yml", "dockerfile"}


def read(top: Item, items: Sequence[Item]) -> Layout:
    found: dict[str, HandIn] = {}
    for item in items:
        match = _NAME.fullmatch(item.name)
        if not match or bool(match["file"]) != bool(item.file):
            continue
        who = match["who"]
        hand_in = found.setdefault(who, HandIn(who, student_of(who), first_choice=_lone_file))
        hand_in.paths.append(item.name)
        if match["kind"] != "file":
            hand_in.unused.append("the online text" if match["kind"] == "onlinetext" else match["kind"])
        elif item.file:
            hand_in.files.append(item.file._replace(name=match["file"]))
        else:
            hand_in.folders.append(item)
    return Layout("moodle", "Moodle", list(found.values()))


def owner_of(folder: str) -> str | None:
    """The entrant's name, if this is the name of a folder that Moodle made."""
    match = _NAME.fullmatch(folder)
    return match["who"] if match and not match["file"] else None


def student_of(who: str) -> Student:
    numbered = _NUMBERED.fullmatch(who)
    return Student("moodle", number(numbered[2]) if numbered else NO_GROUP)


def student_in(name: str) -> Student | None:
    """Of an entry that has no id, by its name. A teacher's own `greedy_2` has no person's name in it."""
    who = match["who"] if (match := _NAME.fullmatch(name)) else name
    numbered = _NUMBERED.fullmatch(who)
    return student_of(who) if numbered and not re.fullmatch(r"[a-z0-9.-]+|.*_.*", numbered[1]) else None


def _lone_file(members: list[Member]) -> list[Member]:
    """The one archive, or a Python file that is alone. Stored versions were made by this rule."""
    members = [each for each in wanted(members) if not each.name.startswith(".")]
    names = {each.name.partition("/")[0] for each in members}
    kinds = (*TAR_OR_ZIP, ".py") if len(names) == 1 else TAR_OR_ZIP
    bots = [each for each in members if "/" not in each.name and each.name.lower().endswith(kinds)]
    return bots if len(bots) == 1 and _BOT_FILES.isdisjoint(map(str.lower, names)) else []

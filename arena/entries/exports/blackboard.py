"""Blackboard's "Assignment File Download": for each attempt a receipt, and the files with the same prefix."""

import re
from collections import defaultdict
from collections.abc import Sequence

from arena.bots.intake import Member
from arena.bots.loose_files import with_first_names
from arena.entries.exports.items import Item
from arena.entries.exports.layout import HandIn, Layout
from arena.store.entries import Student
from arena.text import common_prefix

# The word "attempt" may be translated.
_NAME = re.compile(
    r"(?P<stem>.+?_.+?)_(?P<word>[^\W\d_]+)_(?P<time>[0-9]{4}(?:-[0-9]{2}){5})(?:_(?P<file>.+)|\.txt)?",
    re.DOTALL,
)
_RECEIPT_BYTES = 4096


def read(top: Item, items: Sequence[Item]) -> Layout:
    by_stem = defaultdict[str, list[tuple[re.Match[str], Member]]](list)
    for item in items:
        if item.file and (match := _NAME.fullmatch(item.name)):
            by_stem[match["stem"]].append((match, item.file))
    hand_ins = []
    title = common_prefix(by_stem).rpartition("_")[0]
    for stem, files in by_stem.items():
        own = [file for match, file in files if not match["file"]]
        user = _user_in(own, stem) or stem.removeprefix(f"{title}_")
        latest = max(match["time"] for match, _ in files)
        hand_in = HandIn(user, Student("blackboard", user), rename=with_first_names)
        for match, file in files:
            hand_in.paths.append(file.name)
            if match["file"] and match["time"] == latest:
                hand_in.files.append(file._replace(name=match["file"]))
            elif match["file"]:
                hand_in.unused.append(f"{match['file']} of the earlier attempt {match['time']}")
        hand_ins.append(hand_in)
    certain = any(match["word"] == "attempt" for files in by_stem.values() for match, _ in files)
    return Layout("blackboard", "Blackboard", hand_ins, certain)


def student_in(name: str) -> Student | None:
    """Of a file, or of an entry that is named after one."""
    match = _NAME.fullmatch(name)
    return Student("blackboard", match["stem"].rpartition("_")[2]) if match else None


def _user_in(receipts: Sequence[Member], stem: str) -> str:
    """A title and a user name may both have underscores. The receipt begins `Name: Full Name (user)`."""
    for receipt in receipts:
        line = receipt.start(_RECEIPT_BYTES).decode(errors="replace").partition("\n")[0].strip()
        if (user := line.rpartition("(")[2].removesuffix(")")) and stem.endswith(f"_{user}"):
            return user
    return ""

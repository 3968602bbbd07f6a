"""Canvas's "Download Submissions", as lib/content_zipper.rb names it."""

import re
from collections.abc import Sequence

from arena.bots.loose_files import is_python, with_first_names
from arena.entries.exports.items import Item
from arena.entries.exports.layout import HandIn, Layout, number
from arena.store.entries import Student

# Canvas writes the student's name in lower case, and leaves it out for anonymous grading.
_NAME = re.compile(
    r"(?:(?P<who>[^\sA-Z.]+?)_)??(?P<late>LATE_|late_)?(?P<id>anon_[0-9A-Za-z]{5}|(?<=_)[0-9]+)_"
    r"(?:(?P<attachment>[1-9][0-9]*)_(?P<file>.+)|(?P<page>text|link)(?:\.html)?)",
    re.DOTALL,
)
_PAGES = {"text": "the text entry", "link": "a link"}


def read(top: Item, items: Sequence[Item]) -> Layout:
    found: dict[Student, HandIn] = {}
    attachments, others = [], []
    for item in items:
        if not (item.file and (match := _NAME.fullmatch(item.name))):
            others.append(item)
            continue
        student = Student("canvas", number(match["id"]))
        name = "_".join(filter(None, (match["who"], match["id"])))
        hand_in = found.setdefault(student, HandIn(name, student, rename=with_first_names))
        hand_in.paths.append(item.name)
        hand_in.late = bool(hand_in.late or match["late"])
        if match["page"]:
            hand_in.unused.append(_PAGES[match["page"]])
        else:
            hand_in.files.append(item.file._replace(name=match["file"]))
            attachments.append(match["attachment"])
    # One bot's folder may have files such as model_1_2_best.zip. Canvas counts all files of a whole school.
    alone = all(each.file and not is_python(each.name) and not each.name.endswith(".zip") for each in others)
    certain = alone and min(map(len, attachments), default=0) >= 5
    return Layout("canvas", "Canvas", list(found.values()), certain)


def student_in(name: str) -> Student | None:
    """Of a file, or of an entry that is named after one."""
    match = _NAME.fullmatch(name)
    return Student("canvas", number(match["id"])) if match else None

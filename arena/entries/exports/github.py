"""A clone for each student, as `gh classroom clone student-repos` and Classroom Assistant make them."""

import re
from collections.abc import Sequence

from arena.entries.exports.items import Item
from arena.entries.exports.layout import HandIn, Layout
from arena.store.entries import Student

_TOP = re.compile(r".+-(submissions|[0-9]{2}-[0-9]{2}-[0-9]{4}(-[0-9]{2}){3})")
_ORIGIN = re.compile(r'\[remote "origin"\]\s+url *= *\S*/([\w.-]+?)(?:\.git)?/?\s')
_CONFIG_BYTES = 8192


def read(top: Item, items: Sequence[Item]) -> Layout:
    clones = [(item, git) for item in items if (git := item.child(".git"))]
    # A repository is one student's, whatever other repositories it has inside.
    hand_ins = [] if top.child(".git") else [_hand_in(item, git) for item, git in clones]
    return Layout("github", "GitHub Classroom", hand_ins, certain=bool(_TOP.fullmatch(top.name)))


def _hand_in(clone: Item, git: Item) -> HandIn:
    """The two tools name a clone differently, so the id is the repository's name on GitHub."""
    config = git.child("config")
    text = config.file.start(_CONFIG_BYTES).decode(errors="replace") if config and config.file else ""
    repository = origin[1] if (origin := _ORIGIN.search(text)) else clone.name
    return HandIn(clone.name, Student("github", repository.lower()), folders=[clone], paths=[clone.name])

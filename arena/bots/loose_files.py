"""Tells which Python files are bots when none is bot.py. It reads text, so a syntax error hides no bot."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from arena.bots.intake import KNOWN_NAMES, Member

MAX_SOURCES = 200
_SOURCE_BYTES = 256 * 2**10

_CLASS = re.compile(r"^[ \t]*+class +(\w++) *+\(([^()]{0,300})\)", re.MULTILINE)
_IMPORT = re.compile(r"^[ \t]*+(?:from|import) .{0,300}", re.MULTILINE)
_ALIAS = re.compile(r"\bBot +as +(\w+)")
_TEST = re.compile(r"(?:.*/)?(?:test_[^/]*|[^/]*_test|conftest)\.py", re.IGNORECASE)
# What Canvas and browsers add to the name of a file that they have seen before.
_COPY = re.compile(r"(?:-[0-9]{1,3}| ?\([0-9]{1,3}\))(?=(?:\.[^./]+)?$)")


def is_python(name: str) -> bool:
    """Notepad and mail programs add the .txt."""
    return name.lower().endswith((".py", ".py.txt"))


def read_sources(members: Sequence[Member]) -> dict[str, str]:
    """The start of each Python file, of those nearest to the top."""
    python = [member for member in members if is_python(member.name)]
    nearest = set(sorted((each.name for each in python), key=lambda name: name.count("/"))[:MAX_SOURCES])
    return {
        each.name: each.start(_SOURCE_BYTES).decode("utf-8-sig", "replace")
        for each in python
        if each.name in nearest
    }


def bots_among(sources: Mapping[str, str]) -> list[str]:
    """The files that define a bot, apart from tests and from those that another such file imports."""
    derived = defaultdict[str, list[tuple[str, str]]](list)
    bases, bots = ["Bot", "RLCardBot"], set[str]()
    for path, text in sources.items():
        bases += _ALIAS.findall(text)
        for name, written in _CLASS.findall(text):
            for base in re.findall(r"\w+", written):
                derived[base].append((name, path))
    while bases:
        for name, path in derived.pop(bases.pop(), []):
            bases.append(name)
            bots.add(path)
    bots = {path for path in bots if not _TEST.fullmatch(path)} or bots
    imported = set[str]().union(*(imports_of(sources[path]) - {module_of(path)} for path in bots))
    return sorted({path for path in bots if module_of(path) not in imported} or bots)


def imports_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", " ".join(line.partition("#")[0] for line in _IMPORT.findall(text))))


def module_of(path: str) -> str:
    return _COPY.sub("", path).removesuffix("/__init__.py").rpartition("/")[2].partition(".")[0]


def with_first_names(members: Sequence[Member]) -> list[Member]:
    """`helper-1.py` is `helper.py` again. A data file is renamed only if the code asks for its first name."""
    if not any(_COPY.search(member.name) for member in members):
        return list(members)
    code = "\n".join(read_sources(members).values())
    firsts = [_COPY.sub("", member.name) for member in members]
    taken = Counter(firsts)
    renamed = []
    for member, first in zip(members, firsts, strict=True):
        old, new = (name.rpartition("/")[2] for name in (member.name, first))
        meant = old != new and (is_python(new) or new.lower() in KNOWN_NAMES or new in code)
        renamed.append(
            member._replace(name=first) if meant and taken[first] == 1 and old not in code else member
        )
    return renamed

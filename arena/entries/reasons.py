"""The real reason for a refusal, for the entrant and the teacher. It quotes the bot, so it is private."""

import re
from collections.abc import Collection
from itertools import dropwhile, takewhile
from pathlib import PurePosixPath

from arena.execution.fault_notices import QUOTE, TRACEBACK, excerpt, last_output
from arena.record.identity import Version
from arena.store.entries import Entry, EntryStatus
from arena.store.store import Store
from arena.text import printable
from arena_sdk.loading import WINDOWS_MODULES

HINT = "  Hint: "
_MOST_QUOTED = 600
_UNBUILT = "could not be built."


def real_reason(reason: str) -> str:
    """The first problem of a stored reason in one line: its headline, the error that it quotes, and its hint.

    >>> real_reason("It failed.\\n  | Traceback (most recent call last):\\n  |   File ...\\n  | KeyError: 7")
    'It failed. KeyError: 7'
    """
    headline, *rest = reason.split("\n")
    lines = list(takewhile(lambda line: line.startswith(" "), rest))
    quoted = [line.removeprefix(QUOTE) for line in lines if line.startswith(QUOTE)]
    # At a turn, anything but a traceback is only what the bot happened to print before.
    explains = not headline.startswith("Fault (") or any(TRACEBACK in line for line in quoted)
    error = _error(quoted, built=not headline.endswith(_UNBUILT)) if explains else ""
    if len(error) > _MOST_QUOTED:
        error = f"{error[: _MOST_QUOTED // 2]} ... {error[-_MOST_QUOTED // 2 :]}"
    hints = [line.strip() for line in lines if line.startswith(HINT)]
    if hints and not error.endswith("."):
        error += "."
    return printable(" ".join(" ".join([headline, error, *hints]).split()))


def why_it_is_out(entry: Entry, store: Store) -> str:
    """As `real_reason`. A benched bot was never refused, so its error is in its log."""
    if entry.status is not EntryStatus.BENCHED:
        return real_reason(entry.reason)
    words = last_output(store.logs.read(Version(entry.name, entry.playing)))
    explains = TRACEBACK in words or entry.reason.endswith(_UNBUILT)
    return real_reason(entry.reason.rstrip(".") + "." + excerpt(words) if explains else entry.reason)


def _error(lines: list[str], *, built: bool) -> str:
    """A traceback ends with its exception, whose message may have several lines."""
    if not built:
        return " ".join(lines)
    if lines and TRACEBACK in lines[0]:
        frames = [at for at, line in enumerate(lines) if line.startswith('  File "')]
        after = lines[frames[-1] if frames else 1 :]
        return " ".join(dropwhile(lambda line: line.startswith(" "), after))
    return "".join(lines[-1:])


def hint(output: str, files: Collection[str]) -> str:
    """What to do about the exception that ends `output`, where its cause is certain. Otherwise nothing."""
    error = output.rstrip().rpartition("\n")[2]
    if error == "EOFError: EOF when reading a line":
        return "nobody can type an answer for a bot. Remove the call to input()."
    if found := re.fullmatch(r"ModuleNotFoundError: No module named '(\w{1,80})'", error):
        return _missing_module(found[1], files)
    if found := re.fullmatch(r"FileNotFoundError: \[Errno 2\] [^:]*: ['\"](.+)['\"]", error):
        return _missing_file(found[1], files)
    if error.startswith("OSError: [Errno 30]"):
        return "a bot can write files only in /tmp."
    return ""


def _missing_module(name: str, files: Collection[str]) -> str:
    if name in WINDOWS_MODULES:
        return f"{name} exists only on Windows, and bots run on Linux. Remove that import."
    if own := sorted(path for path in files if PurePosixPath(path).name.lower() == f"{name.lower()}.py"):
        return f"your file is {own[0]}. To import it as {name}, it must be {name}.py, beside bot.py."
    return (
        f"if {name} is from a package, add that package to requirements.txt, beside bot.py. "
        "If it is your own file, hand it in too."
    )


def _missing_file(path: str, files: Collection[str]) -> str:
    if re.match(r"[A-Za-z]:[\\/]|/(Users|home|mnt/[a-z])/", path):
        return "that path is on your own computer. Put the file beside bot.py, and open it by its name."
    if "\\" in path:
        return "bots run on Linux, where a path has / and not \\ between its parts."
    wanted = path.removeprefix("/bot/").removeprefix("./")
    if own := sorted(each for each in files if each != wanted and each.lower() == wanted.lower()):
        return f"bots run on Linux, where capital letters count. Your file is {own[0]}."
    return ""

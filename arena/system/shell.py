"""Writes commands for the user to type: in a POSIX shell, or on Windows in both cmd and PowerShell."""

import os
import re
import shlex
from collections.abc import Iterable, Mapping

from arena import system


def quote(word: str) -> str:
    if not system.WINDOWS:
        return shlex.quote(word)
    if re.fullmatch(r"[\w.\\/:=+-][\w.\\/:=+@-]*", word):
        return word
    # PowerShell expands these between double quotes, and cmd knows no single ones. Only cmd sets PROMPT.
    if re.search(r'[$`"]', word) and "PROMPT" not in os.environ:
        return "'" + word.replace("'", "''") + "'"
    return '"' + re.sub(r'(\\*)("|\Z)', lambda end: 2 * end[0], word) + '"'


def join(words: Iterable[str]) -> str:
    return " ".join(map(quote, words))


def all_in(folder: str) -> str:
    """On Windows the arena expands the star itself, and PowerShell would split the word after a quote."""
    return quote(f"{folder}\\*") if system.WINDOWS else f"{quote(folder)}/*"


def move(old: str, new: str) -> str:
    return join(["move" if system.WINDOWS else "mv", old, new])


def one_after_another(*commands: str) -> str:
    """To follow an indent of four spaces. The PowerShell that comes with Windows has no `&&`."""
    return ("\n    " if system.WINDOWS else " && ").join(commands)


def explained(commands: Mapping[str, str]) -> str:
    """Indented commands, each with what it is for. cmd would take a `#` comment for arguments."""
    line = "To {1}:\n    {0}" if system.WINDOWS else "    {0}    # {1}"
    return "\n".join(line.format(*each) for each in commands.items())

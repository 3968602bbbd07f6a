"""The bots that a ladder lists, and the names that bots may have."""

import os
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from arena.config.node import Node, quoted
from arena.errors import InputError
from arena.text import is_erased

MAX_BOTS = 1000
MAX_NAME = 100

_SUFFIX = re.compile(r"(?<=.)\.(py|zip|tgz|tar(\.(gz|bz2|xz))?)$", re.IGNORECASE)
# Control characters, lone surrogates, and the marks that reorder a line.
_HIDDEN = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class ListedBot:
    name: str
    bot: str
    """An example bot's name, or a path from the ladder's folder."""
    team: str | None = None
    place: str = ""
    """Where it is written, for messages."""
    reference: bool = False
    """A gauntlet's opponent that is not under `bots`: if a submitted bot has this name, it is that one."""


@dataclass(frozen=True)
class Qualifiers:
    """The best bots of another ladder."""

    source: str
    """Its file, as a path from this ladder's folder."""
    top: int
    place: str = ""


def check_name(text: str) -> str:
    """The name of a bot or team, spelt one way whatever system it was typed on."""
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if not name:
        raise InputError("a name cannot be empty.")
    if len(name) > MAX_NAME:
        raise InputError(f"the name {quoted(name)} is longer than {MAX_NAME} characters.")
    if _HIDDEN.search(name):
        raise InputError(f"the name {quoted(name)} contains a control character. Remove it.")
    if re.search(r"@\d+$", name):
        raise InputError(f'the name {quoted(name)} looks like a version. Remove the final "@" and number.')
    if is_erased(name):
        raise InputError(f"the name {quoted(name)} is kept for an erased bot. Choose another.")
    return name


def split_bot(text: str, folder: Path = Path()) -> tuple[str | None, str]:
    """`NAME=PATH` as its two parts. A path that exists in `folder` is taken whole, even with `=` in it."""
    name, equals, bot = text.partition("=")
    in_path = "/" in name or os.sep in name or os.path.lexists(folder / text)
    if not (equals and name.strip() and bot.strip()) or in_path:
        return None, text
    return check_name(name), bot.strip()


def default_name(bot: str, folder: Path = Path()) -> str:
    """A bot is named after its file or folder, and a `bot.py` after the folder that it is in."""
    path = Path(os.path.normpath(folder.absolute() / bot))
    if path.name.casefold() == "bot.py" and path.parent.name:
        return check_name(path.parent.name)
    return check_name(without_suffix(path.name))


def without_suffix(file: str) -> str:
    return _SUFFIX.sub("", file)


def read_bots(node: Node, folder: Path) -> tuple[ListedBot | Qualifiers, ...]:
    items = node.items()
    if len(items) > MAX_BOTS:
        raise node.error(f"there are {len(items):,} bots, and the limit is {MAX_BOTS:,}.")
    if isinstance(node.value, str) and "," in node.value:
        raise node.error(f"put a list of bots in brackets: {quoted(f'[{node.value}]')}.")
    bots = tuple(_read_item(item, folder) for item in items)
    named: dict[str, ListedBot] = {}
    for entry in bots:
        if isinstance(entry, ListedBot) and named.setdefault(entry.name.casefold(), entry) is not entry:
            raise InputError(
                f"{entry.place}: two bots are named {quoted(entry.name)}. "
                f"Rename one: {{name: ..., bot: {entry.bot}}}"
            )
    return bots


def read_entry(node: Node, folder: Path) -> ListedBot:
    """`BOT`, `NAME=BOT`, or `{name: ..., bot: ..., team: ...}`."""
    fields = node.fields("bot", "name", "team") if isinstance(node.value, dict) else {"bot": node}
    if "bot" not in fields:
        raise node.error('this entry has no "bot". Write it as {name: My bot, bot: ./my_bot}.')
    # A ladder written on Windows should play anywhere.
    name, bot = fields["bot"].parsed(lambda text: split_bot(text.replace("\\", "/"), folder))
    if "name" in fields:
        name = fields["name"].parsed(check_name)
    team = fields["team"].parsed(check_name) if "team" in fields else None
    return ListedBot(name or fields["bot"].parsed(lambda _: default_name(bot, folder)), bot, team, node.place)


def _read_item(node: Node, folder: Path) -> ListedBot | Qualifiers:
    if not isinstance(node.value, dict):
        return read_entry(node, folder)
    fields = node.fields("bot", "name", "team", "from", "top")
    if not fields.keys() & {"from", "top"}:
        return read_entry(node, folder)
    if fields.keys() != {"from", "top"}:
        raise node.error(
            'use "from" and "top" together, with no other key, as in {from: league.yaml, top: 8}.'
        )
    source = fields["from"].text().replace("\\", "/")
    return Qualifiers(os.path.normpath(source), fields["top"].integer(1, MAX_BOTS), node.place)

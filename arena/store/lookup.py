"""What a `BOT` stands for, where it may also be a bot or a version that a ladder holds."""

import os
import re
from typing import NamedTuple

from arena.bots.examples import example_bots
from arena.bots.package import Package
from arena.bots.sources import find_bot, load_package
from arena.config.bots import ListedBot, split_bot
from arena.config.ladder import LadderConfig
from arena.errors import InputError
from arena.store.store import Store, store_path
from arena_sdk.loading import LATER_EXAMPLES

_STORED_VERSION = re.compile(r"(?P<name>.+)@(?P<number>[0-9]{1,9})")


class Found(NamedTuple):
    name: str
    package: Package
    version: int | None = None
    """Its number in the store, if it came from there."""


def look_up(argument: str, ladder: LadderConfig, *, by_name: bool = True) -> Found:
    """A reserved name or a path comes first, then `NAME@2`, a ladder's bot by name, and a later example."""
    name, bot = split_bot(argument)
    try:
        source = find_bot(argument)
    except InputError:
        if found := _stored_version(bot, ladder) or (_by_name(bot, ladder) if by_name else None):
            return found._replace(name=name or found.name)
        raise
    is_later_example = source.path in map(example_bots().get, LATER_EXAMPLES)
    if by_name and is_later_example and (found := _by_name(bot, ladder)):
        return found._replace(name=name or found.name)
    return Found(source.name, load_package(source.path, ladder.containers))


def load_listed(entry: ListedBot, ladder: LadderConfig) -> Package:
    """The files that an entry of the ladder's `bots` has now."""
    folder = ladder.path.parent
    try:
        if not os.path.lexists(folder / entry.bot) and (found := _stored_version(entry.bot, ladder)):
            return found.package
        return load_package(find_bot(entry.bot, folder).path, ladder.containers)
    except InputError as error:
        raise InputError(f"{entry.place}: {error}") from None


def _stored_version(text: str, ladder: LadderConfig) -> Found | None:
    wanted = _STORED_VERSION.fullmatch(text)
    if not wanted:
        return None
    if not store_path(ladder.path).exists():
        raise InputError(
            f'"{text}" names a stored version, but {ladder.path} has no stored bots. Submit the bot first.',
            advice="If it is on another ladder, name that with --ladder.",
        )
    with Store.for_reading(ladder.path) as store:
        name, number = store.entries.named(wanted["name"]).shown, int(wanted["number"])
        return Found(f"{name}@{number}", store.entries.package(name, number), number)


def _by_name(text: str, ladder: LadderConfig) -> Found | None:
    with Store.for_reading(ladder.path) as store:
        names = store.entries.names()
        for listed in names.in_keys(ladder).bots:
            if (
                isinstance(listed, ListedBot)
                and not listed.reference
                and listed.name.casefold() == names.key(text).casefold()
            ):
                return Found(names.shown(listed.name), load_listed(listed, ladder))
        if (entry := store.entries.called(text)) and entry.playing:
            return Found(entry.shown, store.entries.package(entry.name), entry.playing)
    return None

"""Changes the name that an entry is shown under. Its key stays, and with it its games and its deals."""

from contextlib import suppress

from arena.config.bots import ListedBot
from arena.config.ladder import LadderConfig
from arena.entries.names import listed_as
from arena.errors import InputError
from arena.store.entries import Entry
from arena.store.lookup import load_listed
from arena.store.store import Store


def check_rename(ladder: LadderConfig, store: Store, entry: Entry | None, new: str) -> None:
    """Raises InputError unless it can have this name. `entry` is None for an entrant with no bot yet."""
    if (other := store.entries.called(new)) and not (entry and other.name == entry.name):
        first = "" if other.shown.casefold() == new.casefold() else "the first name of "
        raise InputError(
            f'"{new}" is taken: it is {first}"{other.shown}" in {ladder.path}. Choose another name.'
        )
    if (
        not other
        and (listed := listed_as(new, ladder, store))
        and not _is_relisted(listed, entry, ladder, store)
    ):
        raise InputError(
            f'{listed.place}: the ladder file has a bot named "{listed.name}". Choose another name.'
        )
    if entry and entry.shown.casefold() not in (entry.name.casefold(), new.casefold()):
        _check_unused(entry, ladder)


def set_name(store: Store, entry: Entry, new: str) -> None:
    with store.transaction():
        store.entries.set_shown(entry.name, new)
        store.revise()


def _is_relisted(listed: ListedBot, entry: Entry | None, ladder: LadderConfig, store: Store) -> bool:
    """Whether it is this very bot, whose name has been changed in the ladder file first."""
    if entry and entry.listed and not entry.origin and not listed_as(entry.name, ladder, store):
        with suppress(InputError):
            return entry.version_with(load_listed(listed, ladder).digest) is not None
    return False


def _check_unused(entry: Entry, ladder: LadderConfig) -> None:
    """Only the first name and the latest lead to an entry, so the file would come to mean another bot."""
    name = entry.shown
    places = [bot.place for bot in ladder.bots if isinstance(bot, ListedBot) and _same(bot.name, name)]
    places += [bot.place for stage in ladder.stages for bot in stage.against if _same(bot.name, name)]
    places += [f"{ladder.path}, anchor"] * _same(ladder.anchor or "", name)
    if places:
        raise InputError(
            f'{places[0]}: the ladder file uses the name "{name}", which is to go. '
            f'Write its first name, "{entry.name}", there, and repeat this command.'
        )


def _same(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()

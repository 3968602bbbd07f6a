"""Which names a submitted bot may take, and which belong to the ladder file."""

from collections.abc import Sequence

from arena.bots.sources import find_bot
from arena.config.bots import ListedBot
from arena.config.ladder import LadderConfig
from arena.errors import InputError
from arena.store.entries import Entry, EntryStatus, names_of
from arena.store.store import Store

_RENAME = "--name sets the name."


def check_free(names: Sequence[str], ladder: LadderConfig, store: Store) -> None:
    entries = store.entries.all()
    for key, shown in names_of(entries).renamed.items():
        if key in names and shown in names:
            raise InputError(
                f'"{key}" was renamed to "{shown}", so the two are one entrant. Submit only one.'
            )
    for name in names:
        if listed := listed_as(name, ladder, store):
            raise InputError(
                f'{listed.place}: the ladder file already has a bot named "{listed.name}", and every run '
                "uses its latest files. To enter another bot, choose another name.",
                advice=_RENAME,
            )
        for entry in entries:
            _check_against(name, entry)


def _check_against(name: str, entry: Entry) -> None:
    own = (entry.shown, entry.name)
    if name in own and entry.origin and entry.status is not EntryStatus.WITHDRAWN:
        raise InputError(
            f'"{name}" qualified from {entry.origin.source}, and plays with the files that it had there. '
            "To enter another bot, choose another name.",
            advice=_RENAME,
        )
    if name not in own and (alike := [each for each in own if each.casefold() == name.casefold()]):
        raise InputError(
            f'"{name}" differs from the ladder\'s "{alike[0]}" only in letter case. Submit it as '
            f'"{entry.shown}" if it is the same bot, and under another name if it is not.',
            advice=_RENAME,
        )


def listed_as(name: str, ladder: LadderConfig, store: Store) -> ListedBot | None:
    """The ladder file's bot of this name, unless that only points to a submitted bot."""
    names = store.entries.names()
    for bot in ladder.bots:
        if isinstance(bot, ListedBot) and names.key(bot.name).casefold() == names.key(name).casefold():
            return None if is_submitted(bot, store) or _awaits_submission(bot, ladder) else bot
    return None


def is_submitted(listed: ListedBot, store: Store) -> bool:
    """Whether it is a gauntlet's opponent that names a submitted bot."""
    if not listed.reference or listed.bot != listed.name:
        return False
    entry = store.entries.called(listed.name)
    return entry is not None and not entry.listed


def _awaits_submission(listed: ListedBot, ladder: LadderConfig) -> bool:
    """An opponent that is an example or a file keeps its name, so that no entrant can take its place."""
    try:
        find_bot(listed.bot, ladder.path.parent)
    except InputError:
        return listed.reference and listed.bot == listed.name
    return False

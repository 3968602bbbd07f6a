"""The use cases that rename and erase an entry, on its ladder and in the finals that took it from there."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from arena.bots.examples import example_digests
from arena.config.bots import ListedBot
from arena.config.ladder import LadderConfig
from arena.entries.finals import ladder_of, namesakes
from arena.entries.renaming import check_rename
from arena.errors import ArenaError, InputError, MachineError
from arena.ladder.erasing import erase_entry, matches_with, mentioning
from arena.report.figures import Json
from arena.store.entries import Entry
from arena.store.erasing import Unfinished, compact
from arena.store.location import ladders_beside
from arena.store.store import Store, store_path
from arena.text import plural


@dataclass(frozen=True)
class Holding:
    """What one ladder keeps of an entrant."""

    ladder: LadderConfig
    digests: tuple[str, ...] = ()
    """One for each version."""
    refusals: int = 0
    games: int = 0

    def to_dict(self) -> Json:
        counts = {"versions": len(self.digests), "refusals": self.refusals, "games": self.games}
        return {"ladder": str(self.ladder.path), **counts}


def find_entry(ladder: LadderConfig, name: str) -> Entry:
    """It makes no store, so that a misspelt name changes nothing."""
    with Store.for_reading(ladder.path) as store:
        if not store.entries.called(name):
            _check_not_listed(ladder, [name], "It has not played yet, so edit it there.")
        return store.entries.named(name)


def ladders_to_rename(ladder: LadderConfig, entry: Entry, new: str) -> list[LadderConfig]:
    """This one and its finals. Raises InputError unless the name is free in them all."""
    if entry.origin and (source := ladder.path.parent / entry.origin.source).exists():
        raise InputError(
            f'"{entry.shown}" qualified from {source}, and has the name that it has there. Rename it there.',
            advice="Use --ladder.",
        )
    ladders = [ladder, *map(ladder_of, namesakes(ladder.path, entry).finals)]
    for each in ladders:
        with Store.for_reading(each.path) as store:
            check_rename(each, store, store.entries.find(entry.name), new)
    return ladders


def survey(ladder: LadderConfig, entry: Entry) -> tuple[list[Holding], list[str]]:
    """What an erasure would remove, this ladder first, and remarks on what it would leave."""
    finals, others, unreadable = namesakes(ladder.path, entry)
    remarks = [f"{path} also has a bot of this name. If it is theirs, erase it there too." for path in others]
    remarks += [f"The store of {path} cannot be read, so it was not searched." for path in unreadable]
    holdings = []
    for each in (ladder, *map(ladder_of, finals)):
        with Store.for_reading(each.path) as store, store.snapshot():
            own = store.entries.named(entry.name)
            _check_not_listed(each, [own.name, own.shown], "Remove it there first, or a run enters it again.")
            games = sum(len(match.stored) for match in matches_with(store, own))
            digests = tuple(version.digest for version in own.versions)
            holdings.append(Holding(each, digests, len(store.entries.refusals(own.name)), games))
            remarks += _kept_for_others(each, own, store.entries.all())
    return holdings, remarks


def erase(ladder: LadderConfig, key: str) -> None:
    """Between `Unfinished.begin` and `finish_erasing`."""
    with Store.for_writing(ladder.path) as store:
        erase_entry(ladder, store, key)


def unfinished(path: Path) -> list[Path]:
    """The ladders in this folder whose erasure has begun, and not ended."""
    return [each for each in (path, *ladders_beside(path)) if Unfinished(each).exists()]


def finish_erasing(paths: Sequence[Path]) -> tuple[int, list[str]]:
    """Removes the bytes that erased rows leave behind. Returns how many images went, and remarks."""
    for path in paths:
        compact(store_path(path))
    digests = {digest for path in paths for digest in Unfinished(path).digests()}
    removed = _remove_images(digests - _still_used(paths[0]) if digests else digests)
    for path in paths:
        Unfinished(path).end()
    return removed


def _check_not_listed(ladder: LadderConfig, names: Collection[str], advice: str) -> None:
    for bot in ladder.bots:
        if isinstance(bot, ListedBot) and bot.name.casefold() in map(str.casefold, names):
            raise InputError(f'{bot.place}: "{bot.name}" is named in the ladder file. {advice}')


def _kept_for_others(ladder: LadderConfig, entry: Entry, entries: Sequence[Entry]) -> Iterator[str]:
    digests = {version.digest for version in entry.versions}
    others = [each for each in entries if each.name != entry.name]
    same_code = [each for each in others if any(version.digest in digests for version in each.versions)]
    for what, holders in (
        ("The same code stays, as a submission of", same_code),
        ("The name stays in the team or roster cells of", mentioning(entry, others)),
    ):
        if holders:
            more = f" and {plural(len(holders) - 1, 'other')}" * (len(holders) > 1)
            yield f"{what} {holders[0].shown}{more} in {ladder.path}."


def _still_used(ladder: Path) -> set[str]:
    """The hashes of the code whose images others in this folder may be playing with."""
    digests = set(example_digests())
    for path in (ladder, *ladders_beside(ladder)):
        with suppress(ArenaError), Store.for_reading(path) as store:
            digests.update(version.digest for entry in store.entries.all() for version in entry.versions)
    return digests


def _remove_images(digests: Collection[str]) -> tuple[int, list[str]]:
    if not digests:
        return 0, []
    from arena.sandbox.cleaning import remove_bot_images  # docker-py takes a tenth of a second to import

    try:
        removed, in_use = remove_bot_images(digests)
    except MachineError as error:
        return 0, [f"{error} If Docker has images with their files, `arena clean` removes those."]
    remark = f"Containers still use {plural(in_use, 'image')} with their files."
    return removed, [f"{remark} Run `arena clean` once the run or the host has stopped."] * bool(in_use)

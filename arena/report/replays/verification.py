"""Checks games against the seed and the rules, and checks that the totals add up."""

import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from arena.bots.package import digest_of
from arena.record.checking import differences
from arena.record.game import Record
from arena.record.identity import MatchKey, Version, game_id
from arena.record.replay import Origin
from arena.report.figures import Json
from arena.report.replays.stored import origin_of
from arena.store.matches import StoredMatch
from arena.store.seasons import hash_of
from arena.store.store import Store
from arena.text import plural

MOST_LISTED = 100

OnProgress = Callable[[int], None]
"""Called now and then with the number of games checked."""


class Difference(NamedTuple):
    where: str
    what: str


@dataclass
class Verification:
    games: int = 0
    differences: int = 0
    listed: list[Difference] = field(default_factory=list)
    """The first `MOST_LISTED`."""
    seeds: list[Json] = field(default_factory=list)
    """One for each season. The seed itself is there only if it is to be revealed."""

    @property
    def headline(self) -> str:
        if self.differences:
            return f"{plural(self.differences, 'difference')} in {plural(self.games, 'game')}."
        agree = f"Checked {plural(self.games, 'game')}: all agree with the seed and the rules."
        return agree if self.games else "No game is stored yet."

    def seed_lines(self) -> Iterator[str]:
        for each in self.seeds:
            yield from [f"Season {each['season']}"] * (len(self.seeds) > 1)
            yield f"Seed hash: {each['seed_hash']}"
            yield from [f"Seed: {each['seed']}"] * (each["seed"] is not None)

    def to_dict(self) -> Json:
        return vars(self) | {"listed": [difference._asdict() for difference in self.listed]}

    def note(self, where: str, what: str | None) -> None:
        if what:
            self.differences += 1
            if len(self.listed) < MOST_LISTED:
                self.listed.append(Difference(where, what))

    def check(self, record: Record, origin: Origin, seed: str) -> None:
        what = _other_bots(origin) or differences(record, origin, seed)
        self.note(f"game {game_id(origin.tag, record.number)}", what)
        self.games += 1


def verify_store(store: Store, progress: OnProgress, *, reveal: bool = False) -> Verification:
    """Every season's games, voided ones too, and every stored bot."""
    found = Verification()
    for version in _changed_versions(store):
        found.note(str(version), "its files do not match the hash from their submission")
    for match in store.matches.all():
        with store.snapshot():  # a run may be adding to it
            _verify_match(store, store.matches.refreshed(match), found, progress)
    found.seeds = [
        {"season": season.number, "seed_hash": season.seed_hash, "seed": season.seed if reveal else None}
        for season in store.seasons.all()
    ]
    return found


def verify_saved(games: Iterable[tuple[Record, Origin]], seed: str, progress: OnProgress) -> Verification:
    found = Verification(seeds=[{"season": None, "seed_hash": hash_of(seed), "seed": None}])
    for record, origin in games:
        found.check(record, origin, seed)
        if found.games % 100 == 0:
            progress(found.games)
    return found


def _verify_match(store: Store, match: StoredMatch, found: Verification, progress: OnProgress) -> None:
    origin, seed = origin_of(store, match), store.seasons.numbered(match.season).seed
    for batch in store.games.batches(match):
        for record in batch:
            found.check(record, origin, seed)
        progress(found.games)
    stored, tally = store.games.recount(match)
    where = f"match {match.tag} ({' v '.join(bot.brief for bot in match.key.lineup)})"
    if stored != match.stored:
        found.note(
            where, f"its stored games ({len(stored):,}) differ from those it counted ({len(match.stored):,})"
        )
    elif tally != match.tally:
        found.note(where, "its totals are not the sum of its games")


def _other_bots(origin: Origin) -> str | None:
    """The key decides the shuffles, so a game's bots must be those of its key."""
    try:
        if not origin.key or MatchKey.parse(origin.key).lineup == origin.lineup:
            return None
    except (ValueError, TypeError, RecursionError):
        return "its match key cannot be read"
    return "its bots do not match the seats in its match key"


def _changed_versions(store: Store) -> Iterator[Version]:
    for entry in store.entries.all():
        for version in entry.versions:
            try:
                sound = digest_of(store.entries.package(entry.name, version.number).files()) == version.digest
            except (zipfile.BadZipFile, zlib.error):
                sound = False
            if not sound:
                yield Version(entry.name, version.number)

"""Works out again all that the results rest on: each game from the seed, and each total from the games."""

import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import NamedTuple

from arena.bots.package import digest_of
from arena.errors import ArenaError
from arena.formats.draw_state import read_memory
from arena.luck import measure_luck
from arena.luck.values import NETWORKS
from arena.record.checking import differences
from arena.record.game import Record
from arena.record.identity import MatchKey, Version, game_id
from arena.record.packing import unpack_events
from arena.record.replay import Origin
from arena.report.figures import Json
from arena.report.replays.stored import origin_of
from arena.stats.tally import Tally
from arena.store.database import DamagedStore
from arena.store.highlights import Bests, best_games
from arena.store.matches import StoredMatch
from arena.store.seasons import Season, hash_of
from arena.store.soundness import changed_files
from arena.store.spans import Spans
from arena.store.store import Store
from arena.text import is_erased, plural

_SAVED_AT_ONCE = 100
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
            where = plural(self.games, "game") if self.games else "the store"
            return f"{plural(self.differences, 'difference')} in {where}."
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

    def check(self, records: Sequence[Record], origin: Origin, seed: str) -> bool:
        """Games of one match. Returns whether they are all sound."""
        other_bots = _other_bots(origin)
        flaws = [other_bots or differences(record, origin, seed) for record in records]
        lucks = _luck_differences(
            [each for each, flaw in zip(records, flaws, strict=True) if not flaw], origin
        )
        before = self.differences
        for record, flaw in zip(records, flaws, strict=True):
            self.note(f"game {game_id(origin.tag, record.number)}", flaw or next(lucks))
        self.games += len(records)
        return self.differences == before

    @contextmanager
    def noting_damage(self, where: str) -> Iterator[None]:
        try:
            yield
        except DamagedStore as damage:
            self.note(where, f"it is damaged ({damage.symptom})")


def verify_store(store: Store, progress: Callable[[int, int], None], *, reveal: bool = False) -> Verification:
    """Every season's games, voided ones too, and every stored bot. `progress` also gets their total."""
    found = Verification()
    with found.noting_damage("the store"):
        with store.snapshot():
            flawed = set()
            for flaw in store.soundness.flaws():
                flawed.add(flaw.where)
                found.note(*flaw)
            seasons, matches = store.seasons.all(), store.matches.all()
            versions = {
                Version(entry.name, version.number): version.digest
                for entry in store.entries.all()
                for version in entry.versions
            }
            for season in seasons:
                found.note(f"season {season.number}", _draw_difference(store, season, versions.keys()))
        found.seeds = [
            {"season": season.number, "seed_hash": season.seed_hash, "seed": season.seed if reveal else None}
            for season in seasons
        ]
        names = store.entries.names()
        for version, digest in zip(names.bots(versions), versions.values(), strict=True):
            if flawed.isdisjoint((version.name, str(version))) and _digest_now(store, version) != digest:
                found.note(*changed_files(version))
        total = sum(len(match.stored) for match in matches)
        for match in matches:
            with found.noting_damage(match.title), store.snapshot():  # a run may be adding to it
                _verify_match(
                    store, store.matches.refreshed(match), found, lambda done: progress(done, total)
                )
    return found


def verify_saved(games: Iterable[tuple[Record, Origin]], seed: str, progress: OnProgress) -> Verification:
    found = Verification(seeds=[{"season": None, "seed_hash": hash_of(seed), "seed": None}])
    for origin, of_match in groupby(games, key=lambda game: game[1]):
        while batch := [record for record, _ in islice(of_match, _SAVED_AT_ONCE)]:
            found.check(batch, origin, seed)
            progress(found.games)
    return found


def _verify_match(store: Store, match: StoredMatch, found: Verification, progress: OnProgress) -> None:
    origin, seed = origin_of(store, match), store.seasons.numbered(match.season).seed
    stored, tally, sound = Spans(), Tally.empty(len(origin.lineup)), True
    bests: Bests = {}
    for batch in store.games.batches(match):
        sound &= found.check(batch, origin, seed)
        stored = stored.including(record.number for record in batch)
        tally += Tally.of(batch, tally.seats)
        if sound:  # what is made of a game that differs tells nothing more
            bests = best_games(bests, batch, origin.rules)
            for number in store.games.misfiled(match, batch):
                found.note(
                    f"game {game_id(match.tag, number)}", "it is listed under the wrong losses or faults"
                )
        progress(found.games)
    if (stored, tally) != (match.stored, match.tally):
        found.note(match.title, "its totals are not the sum of its games")
    if sound and bests != store.highlights.of(match):
        found.note(match.title, "its highlights are not its best games")
    for position, forfeits in enumerate(tally.forfeits):
        if sound and forfeits and position not in match.given_up:
            found.note(
                match.title, f"{origin.lineup[position].brief} forfeits games, but never left the match"
            )


def _luck_differences(records: Sequence[Record], origin: Origin) -> Iterator[str | None]:
    """One for each record, by the network that it names. The events must be known to follow the rules."""
    for network, group in groupby(records, key=lambda record: record.luck_network):
        games = list(group)
        if network not in NETWORKS:
            unknown = f"its luck is by network {network}, which this arena lacks. Upgrade arena to check it"
            yield from [unknown] * len(games)
            continue
        logs = [unpack_events(record.events) for record in games]
        for record, luck in zip(
            games, measure_luck(logs, origin.rules, len(origin.lineup), network), strict=True
        ):
            yield None if record.luck == luck else "its luck does not match its cards"


def _other_bots(origin: Origin) -> str | None:
    """The key decides the shuffles, so a game's bots must be those of its key.

    A renamed bot may have any name but that of another bot in the key.
    """
    if not origin.key:
        return None
    try:
        keyed = MatchKey.parse(origin.key).lineup
        first_names = {bot.name for bot in keyed}
        if len(keyed) == len(origin.lineup) and all(
            bot == key or (at in origin.renamed and bot.number == key.number and bot.name not in first_names)
            for at, (bot, key) in enumerate(zip(origin.lineup, keyed, strict=True))
        ):
            return None
    except (ValueError, TypeError, RecursionError):
        return "its match key cannot be read"
    return "its bots do not match the seats in its match key"


def _draw_difference(store: Store, season: Season, versions: Collection[Version]) -> str | None:
    try:
        named = {
            bot
            for draw in read_memory(store.seasons.memory(season))
            for bots in (
                *(draw.bots, draw.opponents, draw.absent),
                *(drawn.bots for drawn in draw.fixtures),
                *(match.key.lineup for drawn in draw.fixtures for match in drawn.matches),
            )
            for bot in bots
        }
    except (ArenaError, TypeError, RecursionError):
        return "its draw cannot be read"
    unknown = sorted(str(bot) for bot in named if bot not in versions and not is_erased(str(bot.name)))
    return f"its draw names {unknown[0]}, which is not stored" if unknown else None


def _digest_now(store: Store, version: Version) -> str | None:
    try:
        return digest_of(store.entries.package(*version).files())
    except (zipfile.BadZipFile, zlib.error):
        return None

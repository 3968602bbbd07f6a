"""All that a reader of the store has seen, to compare with what is there at the end."""

from collections import Counter
from pathlib import Path

from arena.errors import ArenaError
from arena.record.game import Record
from arena.record.identity import Version, game_id
from arena.store.entries import EntryStatus
from arena.store.matches import StoredMatch
from arena.store.store import Store


class Ledger:
    def __init__(self, ladder: Path) -> None:
        self._ladder = ladder
        self._counts: dict[str, int] = {}
        self.games: dict[str, int] = {}
        """A hash of each game as it was first seen, by its id."""
        self.played: Counter[Version] = Counter()
        self.benched: set[Version] = set()
        self.harm: dict[str, None] = {}
        """Each loss or change of a game, in words. This and `blame` are sets that keep their order."""
        self.blame: dict[str, None] = {}
        """Each fault, forfeit and benching. Every bot is healthy, so none is deserved."""

    def look(self) -> None:
        """Read the matches that have changed."""
        try:
            with Store.for_reading(self._ladder) as store, store.snapshot():
                for match in store.matches.all():
                    if self._counts.get(match.tag) != len(match.stored):
                        self._read(store, match)
                for entry in store.entries.all():
                    if entry.status is EntryStatus.BENCHED:
                        self.benched.add(Version(entry.name, entry.playing))
                        self.blame[f"{entry.name}@{entry.playing} was benched: {entry.reason}"] = None
        except ArenaError as error:
            self.harm[f"a reader was told: {error}"] = None

    def audit(self) -> list[str]:
        """Read every game again. Returns all that was lost, changed or doubled."""
        self.look()
        missing = set(self.games)
        deals: dict[int, str] = {}
        try:
            with Store.for_reading(self._ladder) as store:
                for match in store.matches.all():
                    games = self._read(store, match)
                    missing.difference_update(games)
                    for name, record in games.items():
                        if record.played and (twin := deals.setdefault(hash(record.events), name)) != name:
                            self.harm[f"game {name} is a copy of {twin}"] = None
        except ArenaError as error:
            return [*self.harm, f"the store cannot be read to its end: {error}"]
        return [*self.harm, *(f"game {name} is gone" for name in sorted(missing))]

    def _read(self, store: Store, match: StoredMatch) -> dict[str, Record]:
        records = [record for batch in store.games.batches(match) for record in batch]
        games = {game_id(match.tag, record.number): record for record in records}
        if not len(games) == len(records) == len(match.stored) == match.tally.finished:
            self.harm[f"match {match.tag} has {len(records)} games, and counts {match.tally.finished}"] = None
        if len(games) < self._counts.get(match.tag, 0):
            self.harm[f"match {match.tag} fell from {self._counts[match.tag]} games to {len(games)}"] = None
        self._counts[match.tag] = len(match.stored)
        for name, record in games.items():
            if name not in self.games:
                self.games[name] = hash(record)
                self._note(match, record)
            elif self.games[name] != hash(record):
                self.harm[f"game {name} has changed"] = None
        return games

    def _note(self, match: StoredMatch, record: Record) -> None:
        seats = [match.key.lineup[position] for position in record.seating]
        self.played.update(seats if record.played else ())
        for fault in record.faults:
            where = game_id(match.tag, record.number)
            self.blame[f"{seats[fault.seat]} has a fault in {where}: {fault.kind}. {fault.cause}"] = None
        for seat in record.absent:
            self.blame[f"{seats[seat]} forfeited games of match {match.tag}"] = None

"""Each match's most remarkable games, noted as they arrive so that nobody has to search for them."""

from collections.abc import Sequence
from heapq import nsmallest

from arena.record.game import Record
from arena.record.highlights import HighlightKind, measure_highlights
from arena.store.database import Database
from arena.store.matches import StoredMatch
from arena.store.seasons import Seasons

KEPT = 5
"""How many games of each match are kept for each kind of highlight."""


class Highlights:
    def __init__(self, database: Database, seasons: Seasons) -> None:
        self._database = database
        self._seasons = seasons

    def consider(self, match: StoredMatch, records: Sequence[Record]) -> None:
        """Of equals the earliest game is kept, so the order of arrival does not matter."""
        rules = self._seasons.numbered(match.season).settings.rules
        for kind, measured in measure_highlights(records, rules).items():
            which = (match.id, kind.value)
            kept = self._database.rows("SELECT number, value FROM bests WHERE match = ? AND feat = ?", *which)
            best = nsmallest(KEPT, kept + measured, key=lambda game: (-game[1], game[0]))
            if set(best) != set(kept):
                self._database.write("DELETE FROM bests WHERE match = ? AND feat = ?", *which)
                self._database.write_many(
                    "INSERT INTO bests VALUES (?, ?, ?, ?)", [which + game for game in best]
                )

    def top(
        self, kind: HighlightKind, among: Sequence[StoredMatch], limit: int
    ) -> list[tuple[StoredMatch, int, int]]:
        """The best games of these matches, each as its match, its number and its value."""
        matches = {match.id: match for match in among}
        rows = self._database.rows(
            "SELECT match, number, value FROM bests WHERE feat = ? AND value > 0", kind.value
        )
        games = [(matches[match], number, value) for match, number, value in rows if match in matches]
        return sorted(games, key=lambda game: (-game[2], game[0].tag, game[1]))[:limit]

"""Each match's most remarkable games, noted as they arrive so that nobody has to search for them."""

from collections.abc import Sequence
from heapq import nsmallest

from arena.record.game import Record
from arena.record.highlights import HighlightKind, measure_highlights
from arena.store.database import DamagedStore, Database
from arena.store.matches import StoredMatch
from arena.store.seasons import Seasons
from arena_sdk.engine import Rules

KEPT = 5
"""How many games of each match are kept for each kind of highlight."""

Bests = dict[str, list[tuple[int, int]]]
"""For each kind of highlight that has any, games' numbers with their values, best first."""


class Highlights:
    def __init__(self, database: Database, seasons: Seasons) -> None:
        self._database = database
        self._seasons = seasons

    def consider(self, match: StoredMatch, records: Sequence[Record]) -> None:
        kept = self.of(match)
        best = best_games(kept, records, self._seasons.numbered(match.season).settings.rules)
        with self._database.adding(f"the highlights of match {match.tag}"):
            for kind, games in best.items():
                if games != kept.get(kind):
                    which = (match.id, kind)
                    self._database.write("DELETE FROM bests WHERE match = ? AND feat = ?", *which)
                    self._database.write_many(
                        "INSERT INTO bests VALUES (?, ?, ?, ?)", [which + game for game in games]
                    )

    def of(self, match: StoredMatch) -> Bests:
        kept: Bests = {}
        query = "SELECT feat, number, value FROM bests WHERE match = ? ORDER BY value DESC, number"
        for kind, number, value in self._database.rows(query, match.id):
            kept.setdefault(kind, []).append(self._checked(number, value))
        return kept

    def top(
        self, kind: HighlightKind, among: Sequence[StoredMatch], limit: int
    ) -> list[tuple[StoredMatch, int, int]]:
        """The best games of these matches, each as its match, its number and its value."""
        matches = {match.id: match for match in among}
        rows = self._database.rows(
            "SELECT match, number, value FROM bests WHERE feat = ? AND value > 0", kind.value
        )
        games = [(matches[match], *self._checked(*game)) for match, *game in rows if match in matches]
        return sorted(games, key=lambda game: (-game[2], game[0].tag, game[1]))[:limit]

    def _checked(self, number: object, value: object) -> tuple[int, int]:
        if isinstance(number, int) and isinstance(value, int):
            return number, value
        raise DamagedStore(self._database.path, "a highlight cannot be read")


def best_games(kept: Bests, records: Sequence[Record], rules: Rules) -> Bests:
    """Of equals the earliest game is kept, so the order of arrival does not matter."""
    return {
        kind.value: nsmallest(KEPT, games, key=lambda game: (-game[1], game[0]))
        for kind, measured in measure_highlights(records, rules).items()
        if (games := kept.get(kind.value, []) + measured)
    }

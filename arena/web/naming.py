"""How a site names bots and games."""

from collections.abc import Iterable

from arena.record.replay import Replay
from arena.report.bot import BotPage
from arena.report.games import GameLine, Highlight
from arena.report.scope import in_order
from arena.report.standings.standings import Standings
from arena.store.matches import StoredMatch


class Naming:
    """All that a site shows passes through here. This keeps the real names, and `Pseudonyms` does not."""

    def standings(self, standings: Standings) -> Standings:
        return standings

    def page(self, page: BotPage) -> BotPage:
        return page

    def highlight(self, highlight: Highlight) -> Highlight:
        return highlight

    def game(self, game: GameLine) -> GameLine:
        return game

    def replay(self, replay: Replay) -> Replay:
        return replay

    def real_id(self, game_id: str) -> str:
        """The store's id for one that the site shows."""
        return game_id

    def ordered(self, matches: Iterable[StoredMatch]) -> list[StoredMatch]:
        return in_order(matches)

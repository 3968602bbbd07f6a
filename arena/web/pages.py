"""Every page of a ladder, for the server and the static site alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from arena.record.identity import Version
from arena.record.replay import Replay
from arena.report.bot import BotPage, BotPages
from arena.report.games import GameFilter, GameList, Highlight
from arena.report.standings.standings import Standings
from arena.store.entries import Entry
from arena.store.running import RunProgress
from arena.store.store import Store
from arena.web.links import Links
from arena.web.rendering import render
from arena.web.viewer import viewer_data_of

HEAT_MAP_BOTS = 50
LOG_SHOWN = 20_000
"""How many characters from the end of a log are on a bot's page."""


@dataclass(frozen=True)
class Pages:
    store: Store
    standings: Standings
    links: Links
    private: bool = False
    """Whether to show logs, notes, tracebacks and refusals."""
    progress: RunProgress | None = None
    earlier_season: bool = False
    entrant: Entry | None = None
    """Who has logged in to a host. Their own logs, notes and tracebacks are shown."""
    shared_bots: BotPages | None = None
    """Made with the standings, so that a request need not read the season again."""

    @cached_property
    def bots(self) -> BotPages:
        if self.shared_bots:
            return self.shared_bots.reading(self.store)
        return BotPages(self.store, self.standings)

    @cached_property
    def _ranked(self) -> int:
        return sum(row.rank is not None for row in self.standings.rows)

    @cached_property
    def has_stages(self) -> bool:
        """A single round robin needs no page of stages."""
        groups = [group for stage in self.standings.stages for group in stage.groups]
        return len(groups) > 1 or any(group.rounds for group in groups)

    def index(self) -> str:
        return self._render("standings")

    def head_to_head(self) -> str:
        played = [row for row in self.standings.rows if row.figures.games]
        return self._render("head_to_head", rows=played[:HEAT_MAP_BOTS], field=len(played))

    def stages(self) -> str:
        return self._render("stages")

    def games(self, wanted: GameFilter, found: GameList, best: Sequence[Highlight]) -> str:
        return self._render("games", wanted=wanted, found=found, best=best)

    def bot(self, page: BotPage, best: Sequence[Highlight]) -> str:
        own = self.entrant and self.entrant.shown == page.row.bot.name
        key = page.row.bot._replace(name=self.store.entries.names().key(page.row.bot.name))
        log = self.store.logs.read(key) if self.private or own else None
        return self._render(
            "bot",
            page=page,
            ranked=self._ranked,
            best=best,
            log=log and log[-LOG_SHOWN:],
            log_cut=len(log or "") > LOG_SHOWN,
        )

    def replay(self, replay: Replay) -> str:
        return next(self.replays([replay]))

    def replays(self, replays: Sequence[Replay]) -> Iterator[str]:
        for replay, game in zip(replays, viewer_data_of(replays), strict=True):
            bots = list(map(Version, replay["seats"], replay["versions"]))
            yield self._render("replay", game=game, bots=bots)

    def _render(self, template: str, **values: object) -> str:
        shared = {"standings": self.standings, "links": self.links, "progress": self.progress}
        flags = {
            "private": self.private,
            "has_stages": self.has_stages,
            "earlier_season": self.earlier_season,
        }
        return render(template, **flags, **shared, **values)

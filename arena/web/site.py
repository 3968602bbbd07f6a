"""The pages as static files, with the replays that are worth seeing and nothing that bots wrote."""

from collections.abc import Iterator

from arena.config.ladder import LadderConfig
from arena.record.identity import Version
from arena.report.bot import bot_page
from arena.report.games import GameFilter, GameLine, GameList, highlights
from arena.report.standings.ladder import ladder_standings
from arena.store.store import Store
from arena.web.assets import ASSETS, asset
from arena.web.links import FileLinks
from arena.web.pages import Pages

FAULTS_REPLAYED = 3
"""How many of each version's first faults come with their replay."""


def site_files(ladder: LadderConfig, store: Store) -> Iterator[tuple[str, str]]:
    """Each file's name and text. The front page comes last, after all that it leads to."""
    with store.snapshot():
        standings = ladder_standings(ladder, store)
        versions = [Version(e.name, each.number) for e in store.entries.all() for each in e.versions]
        bots = [
            (bot_page(store, standings, str(bot)), highlights(store, GameFilter(str(bot)), each=1))
            for bot in versions
        ]
        best = highlights(store, GameFilter())
        games = {each.game.id: each.game for each in (*best, *(each for _, own in bots for each in own))}
        for page, _ in bots:
            for fault in page.faults[:FAULTS_REPLAYED]:
                games[fault.game] = GameLine.of(store.games.find(fault.game))

        links = FileLinks(games)
        pages = Pages(store, standings, links)
        yield from ((name, asset(name)) for name in ASSETS if name != "live.js")
        yield from ((links.game_file(game_id), pages.replay(game_id)) for game_id in games)
        yield from ((links.bot(page.row.bot), pages.bot(page, own)) for page, own in bots)
        listed = GameList(len(games), 1, 1, tuple(games.values()))
        yield links.section("games"), pages.games(GameFilter(), listed, best)
        if pages.has_stages:
            yield links.section("stages"), pages.stages()
        yield links.section("head-to-head"), pages.head_to_head()
        yield links.section("index"), pages.index()

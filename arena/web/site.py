"""The pages as static files, with the replays that are worth seeing and nothing private."""

from collections.abc import Iterable, Iterator

from arena.config.ladder import LadderConfig
from arena.record.identity import Version
from arena.report.bot import BotPages
from arena.report.games import GameFilter, GameLine, GameList, highlights
from arena.report.replays.stored import stored_replay
from arena.report.scope import chosen_season
from arena.report.standings.ladder import ladder_standings
from arena.report.standings.standings import Standings
from arena.store.store import Store
from arena.web.assets import SITE_ASSETS, asset
from arena.web.links import FileLinks
from arena.web.naming import Naming
from arena.web.pages import Pages
from arena.web.public import public_standings

FAULTS_REPLAYED = 3
"""How many of each version's first faults come with their replay."""
_REPLAYS_AT_ONCE = 32


def site_files(
    ladder: LadderConfig, store: Store, season: int | None = None, naming: Naming | None = None
) -> Iterator[tuple[str, str]]:
    """Each file's name and text. The front page comes last, after all that it leads to."""
    naming = naming or Naming()
    with store.snapshot():
        standings = public_standings(ladder_standings(ladder, store, season))
        reader = BotPages(store, standings, naming.ordered)
        bots = [
            (naming.page(reader.of(bot, brief=True)), list(map(naming.highlight, own)))
            for bot, own in reader.highlights(_versions(store, standings, reader.players)).items()
        ]
        bots.sort(key=lambda each: each[0].row.bot)
        best = list(map(naming.highlight, highlights(store, GameFilter(season=season))))
        games = {each.game.id: each.game for each in (*best, *(each for _, own in bots for each in own))}
        for page, _ in bots:
            for fault in page.faults[:FAULTS_REPLAYED]:
                games[fault.game] = naming.game(GameLine.of(store.games.find(naming.real_id(fault.game))))

        links = FileLinks(games)
        earlier = chosen_season(store, season) != store.seasons.current()
        pages = Pages(store, naming.standings(standings), links, earlier_season=earlier)
        yield from ((name, asset(name)) for name in SITE_ASSETS)
        ids = list(games)
        for some in (ids[first : first + _REPLAYS_AT_ONCE] for first in range(0, len(ids), _REPLAYS_AT_ONCE)):
            stored = (store.games.find(naming.real_id(game_id)) for game_id in some)
            replays = [naming.replay(stored_replay(store, game)) for game in stored]
            yield from zip(map(links.game_file, some), pages.replays(replays), strict=True)
        yield from ((links.bot(page.row.bot), pages.bot(page, own)) for page, own in bots)
        listed = GameList(len(games), 1, 1, tuple(games.values()))
        yield links.section("games"), pages.games(GameFilter(), listed, best)
        if pages.has_stages:
            yield links.section("stages"), pages.stages()
        yield links.section("head-to-head"), pages.head_to_head()
        yield links.section("index"), pages.index()


def _versions(store: Store, standings: Standings, players: Iterable[Version]) -> list[Version]:
    """All versions of the bots that have a part in the season."""
    placed = (place.bot for stage in standings.stages for group in stage.groups for place in group.places)
    names = {bot.name for bot in (*players, *placed, *(row.bot for row in standings.rows))}
    entries = (entry for entry in store.entries.all() if entry.shown in names)
    return [Version(entry.shown, each.number) for entry in entries for each in entry.versions]

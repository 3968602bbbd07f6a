"""One entrant's private report: their submissions, results, logs and faults."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from arena.record.identity import Version
from arena.record.replay import Replay
from arena.report.bot import BotPage, BotPages
from arena.report.figures import Json
from arena.report.games import FaultLine, GameLine
from arena.report.replays.stored import stored_replay
from arena.report.scope import Among, chosen_season, matches_of
from arena.report.settings import loosening_remarks
from arena.report.standings.standings import Standings
from arena.store.entries import Entry, Refusal
from arena.store.games import StoredGame
from arena.store.store import Store

LOSSES_EACH = 2
"""How many lost games against each opponent are shown, of `MOST_LOSSES` in all."""
MOST_LOSSES = 20


@dataclass(frozen=True)
class Appeal:
    standings: Standings
    """Only the settings and this entrant's own row are shown."""
    entry: Entry
    page: BotPage
    refusals: tuple[Refusal, ...]
    faults: tuple[FaultLine, ...]
    """Those of all its versions."""
    losses: tuple[GameLine, ...]
    voided: tuple[str, ...]
    """Why any of its matches were voided."""
    loosened: tuple[str, ...]
    """A remark for each time that limits were raised during the season."""

    def to_dict(self) -> Json:
        whole = self.standings.to_dict()
        terms = ("season", "seed_hash", "sandbox", "rules", "seats", "limits", "penalties")
        return self.page.to_dict() | {
            "ladder": self.standings.name,
            "terms": {key: whole[key] for key in terms},
            "columns": dict(self.entry.columns),
            "refusals": [
                {"reason": each.reason, "digest": each.digest, "submitted": moment(each.submitted)}
                for each in self.refusals
            ],
            "fault_list": [fault.to_dict() for fault in self.faults],
            "losses": [game.id for game in self.losses],
            "voided": list(self.voided),
            "loosened": list(self.loosened),
        }


def appeal(store: Store, standings: Standings, name: str) -> Appeal:
    entry = store.entries.named(name)
    pages = BotPages(store, standings)
    page = pages.named(entry.name)
    season = chosen_season(store, standings.season)
    voided = matches_of(store, entry.name, store.matches.of(season, voided=True) if season else [])
    lines = map(GameLine.of, _games_with_faults(store, standings, entry))
    return Appeal(
        standings,
        entry,
        page,
        refusals=tuple(store.entries.refusals(entry.name)),
        faults=tuple(fault for line in lines for fault in line.faults if fault.bot.name == entry.shown),
        losses=_losses(store, page, pages.matches(page.row.bot)),
        voided=tuple(dict.fromkeys(match.voided or "" for match, _ in voided)),
        loosened=tuple(loosening_remarks(season)) if season else (),
    )


def own_logs(store: Store, entry: Entry) -> Iterator[tuple[int, str]]:
    """By the version's number."""
    for version in entry.versions:
        if log := store.logs.read(Version(entry.name, version.number)):
            yield version.number, log


def own_replay(store: Store, game_id: str, entry: Entry) -> Replay:
    """With this entrant's notes and tracebacks, and nobody else's."""
    match, record = store.games.find(game_id)
    own = {seat for seat, at in enumerate(record.seating) if match.key.lineup[at].name == entry.name}
    return stored_replay(store, StoredGame(match, record.private_to(own)), private=True)


def moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


def _games_with_faults(store: Store, standings: Standings, entry: Entry) -> Iterator[StoredGame]:
    season = chosen_season(store, standings.season)
    for match, positions in matches_of(store, entry.name, store.matches.of(season) if season else []):
        for batch in store.games.batches(match, faults_of=positions):
            yield from (StoredGame(match, record) for record in batch)


def _losses(store: Store, page: BotPage, matches: Among) -> tuple[GameLine, ...]:
    found: dict[str, StoredGame] = {}
    for opponent, _ in page.opponents[:MOST_LOSSES]:
        against = [(match, positions) for match, positions in matches if opponent in match.shown]
        _, games = store.games.search(against, lost=True, faulted=False, skip=0, limit=LOSSES_EACH)
        found |= {game.id: game for game in games}
    return tuple(map(GameLine.of, found.values()))[:MOST_LOSSES]

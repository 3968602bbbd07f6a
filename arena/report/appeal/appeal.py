"""One entrant's private report: their submissions, results, logs and faults."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from arena.record.identity import Version
from arena.record.replay import Replay
from arena.report.bot import BotPage, BotPages
from arena.report.figures import Json
from arena.report.games import FaultLine, GameLine
from arena.report.replays.stored import stored_replay
from arena.report.scope import Among, chosen_season
from arena.report.settings import loosening_remarks
from arena.report.standings.marks import Mark
from arena.report.standings.standings import Standings
from arena.store.entries import Entry, Refusal
from arena.store.games import StoredGame
from arena.store.matches import StoredMatch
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

    @property
    def mark(self) -> Mark | None:
        own = self.standings.assessments.get(self.entry.shown)
        return own.mark if own else None

    def to_dict(self) -> Json:
        bare = replace(self.standings, rows=(), other_versions=(), absent=(), head_to_head={}, stages=())
        whole = bare.to_dict()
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
            **(self.mark.to_dict() if self.mark else {}),
        }


class Appeals:
    """It reads the season once, so that each report costs only as much as that entrant's own matches."""

    def __init__(self, store: Store, standings: Standings) -> None:
        self._store, self._standings = store, standings
        self._pages = BotPages(store, standings)
        season = chosen_season(store, standings.season)
        self._played = _by_entrant(store.matches.of(season) if season else [])
        self._voided = _by_entrant(store.matches.of(season, voided=True) if season else [])
        self._loosened = tuple(loosening_remarks(season)) if season else ()

    def of(self, entry: Entry) -> Appeal:
        store, page = self._store, self._pages.named(entry.name)
        lines = map(GameLine.of, _games_with_faults(store, self._played[entry.name]))
        return Appeal(
            self._standings,
            entry,
            page,
            refusals=tuple(store.entries.refusals(entry.name)),
            faults=tuple(fault for line in lines for fault in line.faults if fault.bot.name == entry.shown),
            losses=_losses(store, page, self._pages.matches(page.row.bot)),
            voided=tuple(dict.fromkeys(match.voided or "" for match, _ in self._voided[entry.name])),
            loosened=self._loosened,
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


def _by_entrant(matches: Iterable[StoredMatch]) -> defaultdict[str, Among]:
    found = defaultdict[str, Among](list)
    for match in matches:
        names = [bot.name for bot in match.key.lineup]
        for name in set(names):
            found[name].append((match, [at for at, each in enumerate(names) if each == name]))
    return found


def _games_with_faults(store: Store, matches: Among) -> Iterator[StoredGame]:
    for match, positions in matches:
        for batch in store.games.batches(match, faults_of=positions):
            yield from (StoredGame(match, record) for record in batch)


def _losses(store: Store, page: BotPage, matches: Among) -> tuple[GameLine, ...]:
    found: dict[str, StoredGame] = {}
    for opponent, _ in page.opponents[:MOST_LOSSES]:
        against = [(match, positions) for match, positions in matches if opponent in match.shown]
        _, games = store.games.search(against, lost=True, faulted=False, skip=0, limit=LOSSES_EACH)
        found |= {game.id: game for game in games}
    return tuple(map(GameLine.of, found.values()))[:MOST_LOSSES]

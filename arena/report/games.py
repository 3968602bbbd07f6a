"""Lists of stored games: filtered and paged, and the highlights."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from arena.errors import InputError
from arena.record.game import LUCK_SCALE
from arena.record.highlights import HighlightKind
from arena.record.identity import Version
from arena.report.figures import Json
from arena.report.scope import Among, chosen_season, in_order, matches_of
from arena.store.games import StoredGame
from arena.store.store import Store
from arena.text import plural
from arena_sdk.engine import Rules

PAGE_SIZE = 20
_HIGHLIGHTS_EACH = 3
_VERY_LUCKY = 0.5
"""The share of a win that came from the cards."""


@dataclass(frozen=True)
class FaultLine:
    game: str
    bot: Version
    seat: int
    kind: str
    turn: int
    """Which of the decisions that this seat was asked, as on the replay's `fault` event."""
    cause: str
    """The referee's words, which anyone may see."""

    def to_dict(self) -> Json:
        named = {"bot": self.bot.name, "version": self.bot.number}
        return {
            "game": self.game,
            **named,
            "seat": self.seat,
            "fault": self.kind,
            "turn": self.turn,
            "cause": self.cause,
        }


@dataclass(frozen=True)
class GameLine:
    """One game in a list. `seats` and `places` are by seat, and `winner` is a seat."""

    id: str
    seats: tuple[Version, ...]
    winner: int | None
    places: tuple[int, ...]
    turns: int
    played: bool
    faults: tuple[FaultLine, ...]

    @classmethod
    def of(cls, game: StoredGame) -> "GameLine":
        record = game.record
        seats = tuple(game.match.shown[position] for position in record.seating)
        faults = tuple(
            FaultLine(game.id, seats[f.seat], f.seat, f.kind, f.turn, f.cause) for f in record.faults
        )
        return cls(game.id, seats, record.winner, record.places, record.turns, record.played, faults)

    @property
    def by_place(self) -> list[Version]:
        return [self.seats[seat] for seat in sorted(range(len(self.seats)), key=self.places.__getitem__)]

    def to_dict(self) -> Json:
        return vars(self) | {
            "seats": [bot.name for bot in self.seats],
            "versions": [bot.number for bot in self.seats],
            "faults": [fault.to_dict() for fault in self.faults],
        }


@dataclass(frozen=True)
class GameFilter:
    bot: str | None = None
    """`NAME`, or `NAME@2` for one version."""
    against: str | None = None
    lost: bool = False
    """Only games in which `bot` did not come first."""
    fault: bool = False
    """Only games with a fault: one of `bot`, if that is given."""
    season: int | None = None
    """The current one, unless given."""
    voided: bool = False
    """The games of voided matches, in place of those that count."""


@dataclass(frozen=True)
class GameList:
    total: int
    """How many games fit the filter."""
    page: int
    """From 1. A page past the last has no games."""
    pages: int
    games: tuple[GameLine, ...]

    def to_dict(self) -> Json:
        games = [game.to_dict() for game in self.games]
        return {"total": self.total, "page": self.page, "pages": self.pages, "games": games}


@dataclass(frozen=True)
class Highlight:
    kind: HighlightKind
    value: float
    """Turns for the longest, cards or points for a comeback, and a share of one win for the luckiest."""
    words: str
    game: GameLine

    def to_dict(self) -> Json:
        return {
            "feat": self.kind.value,
            "value": self.value,
            "words": self.words,
            "game": self.game.to_dict(),
        }


@dataclass(frozen=True)
class HighlightList:
    highlights: Sequence[Highlight]

    def to_dict(self) -> Json:
        return {"highlights": [each.to_dict() for each in self.highlights]}


def list_games(store: Store, wanted: GameFilter, page: int = 1, size: int = PAGE_SIZE) -> GameList:
    """In the order of the matches, and of the games in each."""
    with store.snapshot():
        among = _among(store, wanted)
        total, games = store.games.search(
            among, lost=wanted.lost, faulted=wanted.fault, skip=(page - 1) * size, limit=size
        )
    return GameList(total, page, max(1, -(-total // size)), tuple(map(GameLine.of, games)))


def highlights(store: Store, wanted: GameFilter) -> Sequence[Highlight]:
    """The best few games of each kind, in the matches of the filter's bots and season."""
    with store.snapshot():
        matches = [match for match, _ in _among(store, wanted)]
        season = chosen_season(store, wanted.season)
        if season is None:
            return []
        return [
            _highlight(kind, value, season.settings.rules, store.games.get(match, number))
            for kind in HighlightKind
            for match, number, value in store.highlights.top(kind, matches, _HIGHLIGHTS_EACH)
        ]


def best_of_each(
    store: Store, rules: Rules, among: Mapping[Version, Among]
) -> dict[Version, list[Highlight]]:
    """Each bot's best game of each kind in its own matches, from one reading of the highlights."""
    matches = list({match.id: match for own in among.values() for match, _ in own}.values())
    wanted = {(bot, match.id) for bot, own in among.items() for match, _ in own}
    best: dict[Version, list[Highlight]] = {bot: [] for bot in among}
    for kind in HighlightKind:
        waiting = set(among)
        for match, number, value in store.highlights.top(kind, matches, sys.maxsize):
            for bot in match.shown:
                if bot in waiting and (bot, match.id) in wanted:
                    waiting.remove(bot)
                    best[bot].append(_highlight(kind, value, rules, store.games.get(match, number)))
    return best


def _among(store: Store, wanted: GameFilter) -> Among:
    if wanted.lost and wanted.bot is None:
        raise InputError("to list lost games, name the bot that lost them.", advice="Use --bot.")
    season = chosen_season(store, wanted.season)
    matches = in_order(store.matches.of(season, voided=wanted.voided)) if season else []
    if wanted.against is not None:
        matches = [match for match, _ in matches_of(store, wanted.against, matches)]
    if wanted.bot is None:
        return [(match, range(len(match.key.lineup))) for match in matches]
    return matches_of(store, wanted.bot, matches)


def _highlight(kind: HighlightKind, value: int, rules: Rules, stored: StoredGame) -> Highlight:
    game, unit = GameLine.of(stored), "point" if rules.target else "card"
    if kind is HighlightKind.LUCKIEST:
        share = value / LUCK_SCALE
        return Highlight(kind, share, f"won with {'very ' * (share >= _VERY_LUCKY)}lucky cards", game)
    words = (
        f"lasted {plural(value, 'turn')}"
        if kind is HighlightKind.LONGEST
        else f"won from {plural(value, unit)} behind"
    )
    return Highlight(kind, value, words, game)

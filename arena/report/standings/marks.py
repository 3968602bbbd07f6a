"""Each entry's mark, by the ladder's `marks`. They are private: nothing that is published may hold them."""

from collections.abc import Mapping
from dataclasses import dataclass

from arena.config.ladder import LadderConfig
from arena.config.marks import Criterion
from arena.formats.gauntlet import games_due, gauntlet_key
from arena.record.identity import Version
from arena.report.figures import Json, estimate_json
from arena.report.scope import chosen_season
from arena.report.wording import percent, percent_range
from arena.stats.estimate import Estimate
from arena.stats.rates import adjusted_win_rate
from arena.store.entries import Entry, EntryStatus
from arena.store.store import Store
from arena.text import plural


@dataclass(frozen=True)
class Part:
    """What one criterion gives one entry."""

    criterion: Criterion
    """With the opponent's name as it is shown."""
    points: float | None
    """None if they are not known."""
    why: str
    rate: Estimate | None = None
    """The luck-adjusted win rate that decided it."""
    can_play_more: bool = False
    """Whether `arena run --close-calls` would give it more games."""
    opponent_failed: bool = False

    @property
    def close_call(self) -> bool:
        """Whether the threshold lies within the noise."""
        return self.rate is not None and self.rate.covers(self.criterion.win_rate)

    @property
    def rate_text(self) -> str:
        return _shown(self.rate.value, self.criterion) if self.rate else ""

    @property
    def explanation(self) -> str:
        """One line, for the student."""
        most, against, needed = self.criterion.points, self.criterion.against, self.criterion.win_rate
        task = f"Win {needed * 100:g}% against {against}" if against else "Hand in a bot that is accepted"
        earned = "no mark" if self.points is None else f"{points_text(self.points)} of {points_text(most)}"
        return f"{task}: {earned}. {self.why}"

    def to_dict(self) -> Json:
        return {
            "against": self.criterion.against,
            "needed": self.criterion.win_rate or None,
            "points": self.points,
            "out_of": self.criterion.points,
            **estimate_json("adjusted_win_rate", self.rate, 4),
            "close_call": self.close_call,
            "explanation": self.explanation,
        }


@dataclass(frozen=True)
class Mark:
    parts: tuple[Part, ...]

    @property
    def points(self) -> float | None:
        """None until every part is known, and for a withdrawn entry."""
        known = [part.points for part in self.parts if part.points is not None]
        return _total(known) if len(known) == len(self.parts) else None

    @property
    def out_of(self) -> float:
        return _total([part.criterion.points for part in self.parts])

    @property
    def explanation(self) -> tuple[str, ...]:
        """A line for each criterion."""
        return tuple(part.explanation for part in self.parts)

    def to_dict(self) -> Json:
        return {"mark": self.points, "out_of": self.out_of, "criteria": [p.to_dict() for p in self.parts]}


def points_text(points: float) -> str:
    """
    >>> points_text(100.0), points_text(12.5)
    ('100', '12.5')
    """
    return f"{points:.2f}".rstrip("0").removesuffix(".")


def marks(ladder: LadderConfig, store: Store, season: int | None = None) -> Mapping[str, Mark]:
    """By `Entry.name`, for every entry but the gauntlet's opponents. Empty if the ladder has no `marks`."""
    if not ladder.marks:
        return {}
    with store.snapshot():
        marker = _Marker(ladder, store, season)
    return {entry.name: marker.mark(entry) for entry in marker.entrants}


def _shown(rate: float, criterion: Criterion) -> str:
    """One decimal could show a rate that just misses the threshold as one that meets it."""
    return f"{rate:.2%}" if abs(rate - criterion.win_rate) < 0.001 else percent(rate)


def _total(points: list[float]) -> float:
    """A whole number is an int, so that a sheet shows 60 and not 60.0."""
    total = round(sum(points), 2)
    return int(total) if total == int(total) else total


class _Marker:
    def __init__(self, ladder: LadderConfig, store: Store, number: int | None) -> None:
        self._ladder = ladder = store.entries.names().in_keys(ladder)
        # Not the season that was run last: once the settings have changed, its games decide no mark.
        season = store.seasons.find(ladder) if number is None else chosen_season(store, number)
        self._settings = season.settings if season else ladder.settings
        self._benchings_hold = store.seasons.is_current(ladder) and season == store.seasons.current()
        self._close_calls = season is not None and season.close_calls
        self._tallies = {match.key: match.tally for match in store.matches.of(season)} if season else {}
        entries, opponents = store.entries.all(), ladder.opponents
        self.entrants = [entry for entry in entries if entry.name.casefold() not in opponents]
        self._opponents = {e.name.casefold(): e for e in entries if e.name.casefold() in opponents}

    def mark(self, entry: Entry) -> Mark:
        return Mark(tuple(self._part(entry, criterion) for criterion in self._ladder.marks))

    def _part(self, entry: Entry, criterion: Criterion) -> Part:
        opponent = self._opponents.get((criterion.against or "").casefold())
        shown = Criterion(criterion.points, opponent.shown, criterion.win_rate) if opponent else criterion
        if entry.status is EntryStatus.WITHDRAWN:
            return Part(shown, None, "The entry was withdrawn.")
        if entry.status is EntryStatus.REFUSED:
            return Part(shown, 0, "No bot was accepted.")
        if criterion.against is None:
            return Part(shown, criterion.points, f"Version {entry.playing} was accepted.")
        if entry.status is EntryStatus.BENCHED and self._benchings_hold:
            return Part(shown, 0, "The bot was taken out of play, because it failed every match.")
        if opponent is None:
            return Part(shown, None, "The games have not been played yet.")
        return self._by_games(Version(entry.name, entry.playing), opponent, shown)

    def _by_games(self, bot: Version, opponent: Entry, criterion: Criterion) -> Part:
        other = Version(opponent.name, opponent.playing)
        key = gauntlet_key(bot, other, self._settings.seats, self._settings.deals)
        tally, at = self._tallies.get(key), key.lineup.index(bot)
        games = self._ladder.stages[0].games
        thresholds = self._ladder.thresholds.get(opponent.name.casefold(), ())
        due = games_due(tally, at, games, thresholds if self._close_calls else ())
        forfeits = tally.unplayed_forfeits(at) if tally else 0
        unfinished = tally is None or tally.finished < due
        stays_away = unfinished and opponent.status is not EntryStatus.ACTIVE
        if stays_away or (tally and tally.unplayed > forfeits):
            why = f"{opponent.shown} did not play all its games, which is not this bot's fault."
            return Part(criterion, None, why, opponent_failed=True)
        if tally is None or unfinished:
            played = tally.finished if tally else 0
            return Part(criterion, None, f"Its games are not finished: {played:,} of {due:,} are played.")
        rate = adjusted_win_rate(tally, at)
        lost = f" ({forfeits:,} were forfeited, and count as lost)" * bool(forfeits)
        value = _shown(rate.value, criterion)
        why = (
            f"It won {tally.wins[at]:,} of {plural(tally.finished, 'game')}{lost}. "
            f"With the luck of the cards taken out, that is {value} (95% interval: {percent_range(rate)})."
        )
        points = criterion.points if rate.value >= criterion.win_rate else 0
        more = games_due(tally, at, games, [criterion.win_rate]) > tally.finished
        return Part(criterion, points, why, rate, more)

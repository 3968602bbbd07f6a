"""A site's contents with pseudonyms, and without anything else that could tell who is who.

A reader may have the list of names, so no hash or order that follows from the names is left either.
"""

import hmac
import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from arena.config.bots import ListedBot
from arena.config.ladder import LadderConfig
from arena.record.identity import Version
from arena.record.replay import Replay
from arena.report.bot import BotPage, VersionLine
from arena.report.games import FaultLine, GameLine, Highlight
from arena.report.scope import chosen_season
from arena.report.standings.stages import with_names
from arena.report.standings.standings import Row, Standings
from arena.stats.rates import HeadToHead
from arena.store.matches import StoredMatch
from arena.store.store import Store
from arena.text import is_erased, plural
from arena.web.naming import Naming

_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
"""With no vowel, a pseudonym spells no word and no name."""
_SHORTEST = 4
_REPLAY_KEYS = ("rules", "versions", "winner", "places", "played", "turns")


class Pseudonyms(Naming):
    """A bot keeps its pseudonym for as long as the store lasts."""

    def __init__(self, ladder: LadderConfig, store: Store) -> None:
        self._store = store
        self._key = store.seasons.secret().encode()
        self._names: dict[str, str] = {}
        self._taken: set[str] = set()
        self._real_ids: dict[str, str] = {}
        self.shown: dict[str, str] = {}
        """The real name behind each pseudonym that has been used."""
        entries = store.entries.all()
        for entry in entries:  # oldest first, so that a newcomer changes nobody's
            self._assign(entry.shown, entry.name)
        listed = [bot for bot in ladder.bots if isinstance(bot, ListedBot)]
        names = [
            *self._names,
            *(entry.name for entry in entries),
            *(bot.name for bot in listed),
            ladder.anchor,
        ]
        self._a_name = _any_of(names)
        teams = [*(entry.team for entry in entries), *(bot.team for bot in listed)]
        self._anything_personal = _any_of(
            [*names, *teams, *(value for entry in entries for _, value in entry.columns)]
        )

    def standings(self, standings: Standings) -> Standings:
        rows, title = list(map(self._row, standings.rows)), standings.name or ""
        placed = [row for row in rows if row.rank or row.rating]
        return replace(
            standings,
            name="Ladder" if self._anything_personal.search(title) else title,
            rows=(*placed, *_by_name(row for row in rows if not (row.rank or row.rating))),
            other_versions=_by_name(map(self._row, standings.other_versions)),
            absent=(),
            head_to_head={
                (self._bot(one), self._bot(other)): met
                for (one, other), met in standings.head_to_head.items()
            },
            stages=tuple(with_names(stage, self._bot, self._nameless) for stage in standings.stages),
            anchor=standings.anchor and self._name(standings.anchor),
            remarks=self._remarks(standings),
            seed_hash=None,  # It confirms a guess at the seed, and the seed ties the deals to the names.
        )

    def page(self, page: BotPage) -> BotPage:
        """Who takes the first seat, and so has it more often, follows from the order of the names."""
        rivals = ((self._bot(other), met) for other, met in page.opponents)
        return replace(
            page,
            row=self._row(page.row),
            versions=tuple(VersionLine(self._row(each.row)) for each in page.versions),
            opponents=tuple(sorted(rivals, key=_hardest_first)),
            seats=(),
            faults=tuple(sorted(map(self._fault, page.faults), key=lambda fault: fault.game)),
            all_versions_at=page.all_versions_at and self._bot(page.all_versions_at),
        )

    def highlight(self, highlight: Highlight) -> Highlight:
        return replace(highlight, game=self.game(highlight.game))

    def game(self, game: GameLine) -> GameLine:
        seats, faults = tuple(map(self._bot, game.seats)), tuple(map(self._fault, game.faults))
        return replace(game, id=self._game_id(game.id), seats=seats, faults=faults)

    def replay(self, replay: Replay) -> Replay:
        """Only what the viewer needs."""
        events = [{key: event[key] for key in event if key != "cause"} for event in replay["events"]]
        return {key: replay[key] for key in _REPLAY_KEYS} | {
            "id": self._game_id(replay["id"]),
            "seats": list(map(self._name, replay["seats"])),
            "events": events,
        }

    def real_id(self, game_id: str) -> str:
        return self._real_ids[game_id]

    def ordered(self, matches: Iterable[StoredMatch]) -> list[StoredMatch]:
        return sorted(matches, key=lambda match: self._hash("match", match.tag))

    def _hash(self, kind: str, text: str) -> bytes:
        return hmac.digest(self._key, f"pseudonym of {kind} {text}".encode(errors="surrogatepass"), "sha256")

    def _assign(self, name: str, key: str) -> str:
        letters = "".join(_LETTERS[byte % len(_LETTERS)] for byte in self._hash("bot", key))
        choices = (f"Bot {letters[:length]}" for length in count(_SHORTEST))
        self._names[name] = pseudonym = next(each for each in choices if each not in self._taken)
        self._taken.add(pseudonym)
        return pseudonym

    def _name(self, name: str) -> str:
        if is_erased(name):
            return name
        pseudonym = self._names.get(name) or self._assign(name, name)
        self.shown[pseudonym] = name
        return pseudonym

    def _bot(self, bot: Version) -> Version:
        return Version(self._name(bot.name), bot.number)

    def _game_id(self, real: str) -> str:
        """A real id has a hash of the names, and a number from which the seats give their order."""
        shown = self._hash("game", real).hex()[:12]
        self._real_ids[shown] = real
        return shown

    def _fault(self, fault: FaultLine) -> FaultLine:
        """A cause can quote the bot's command."""
        return replace(fault, game=self._game_id(fault.game), bot=self._bot(fault.bot), cause="")

    def _row(self, row: Row) -> Row:
        return replace(row, bot=self._bot(row.bot), team=None, reason="", detail=self._nameless(row.detail))

    def _nameless(self, text: str) -> str:
        """A sentence is dropped whole: a name that is also a word would show where it was replaced."""
        return "" if self._a_name.search(text) else text

    def _remarks(self, standings: Standings) -> tuple[str, ...]:
        """The reason for voiding is free text, and may name a person in any spelling."""
        season = chosen_season(self._store, standings.season)
        voided = self._store.matches.of(season, voided=True) if season else []
        reasons = {match.voided for match in voided if match.voided}
        kept = [each for each in standings.remarks if not any(reason in each for reason in reasons)]
        forfeits = (
            f"{self._name(row.bot.name)} forfeited {plural(row.figures.forfeits, 'game')} without play."
            for row in standings.rows
            if row.figures.forfeits
        )
        counted = [f"Voided {plural(len(voided), 'match', 'matches')}."] if voided else []
        return *sorted(forfeits), *filter(self._nameless, kept), *counted


def _by_name(rows: Iterable[Row]) -> tuple[Row, ...]:
    return tuple(sorted(rows, key=lambda row: row.bot))


def _hardest_first(rival: tuple[Version, HeadToHead]) -> tuple[float, Version]:
    bot, met = rival
    return met.rate.value if met.rate else 1.0, bot


def _any_of(texts: Iterable[str | None]) -> re.Pattern[str]:
    """Finds any of these as whole words, in any letter case."""
    choices = "|".join(map(re.escape, {text for text in texts if text})) or "(?!)"
    return re.compile(rf"(?<!\w)(?:{choices})(?!\w)", re.IGNORECASE)

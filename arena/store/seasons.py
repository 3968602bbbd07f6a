"""Seasons: the games of one set of settings and one seed. Results of different seasons never mix."""

import hashlib
import json
import time
from dataclasses import asdict, dataclass, field, replace

from arena.config.ladder import LadderConfig
from arena.config.loosening import is_same_or_looser
from arena.config.settings import Limits, Settings
from arena.config.stored import settings_from_json, settings_to_json
from arena.store.database import Database


@dataclass(frozen=True)
class Loosening:
    """Limits were raised in mid-season, after so many games."""

    before: Limits
    after: Limits
    when: float
    games: int


@dataclass(frozen=True)
class Season:
    number: int
    settings: Settings
    """With the limits as they are now."""
    seed: str = field(repr=False)
    began: float
    loosenings: tuple[Loosening, ...]
    close_calls: bool = False
    """Whether matches that are too close to mark get more games. It lasts, so latecomers get the same."""
    disclosed: bool = False
    """Whether games with its shared deals have been written out, so that entrants may have seen them."""

    @property
    def seed_hash(self) -> str:
        """Shown from the start, so that the seed can be checked once it is revealed."""
        return hash_of(self.seed)


def hash_of(seed: str) -> str:
    return hashlib.sha256(seed.encode(errors="surrogatepass")).hexdigest()


class Seasons:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Season]:
        return self._select("1")

    def numbered(self, number: int) -> Season:
        with self._database.decoding("a season"):
            return self._select("id = ?", number)[0]

    def current(self) -> Season | None:
        """The season that was run last."""
        return next(iter(self._select("id = (SELECT season FROM ladder)")), None)

    def find(self, ladder: LadderConfig) -> Season | None:
        """The season that a run of this ladder would go on with. Its limits may have yet to be loosened."""
        keep, seed = ladder.keep_standings, self._or_secret(ladder.seed)
        kept = self.current() if keep == "current" else next(iter(self._select("id = ?", keep)), None)
        if kept and kept.seed == seed and is_same_or_looser(kept.settings, ladder.settings):
            return kept
        return self._with(ladder.settings, seed)

    def is_current(self, ladder: LadderConfig) -> bool:
        """Whether a run of this ladder would change neither the season nor its limits."""
        with self._database.transaction(write=False):
            found, current = self.find(ladder), self.current()
        return found is not None and found == current and found.settings.limits == ladder.settings.limits

    def loosen(self, season: Season, limits: Limits, games: int) -> None:
        """Give the season these limits from now on. `games` have been played so far."""
        record = [Loosening(season.settings.limits, limits, time.time(), games)] if games else []
        text = json.dumps([asdict(each) for each in (*season.loosenings, *record)])
        settings = settings_to_json(replace(season.settings, limits=limits))
        statement = "UPDATE seasons SET settings = ?, loosened = ? WHERE id = ?"
        self._database.write(statement, settings, text, season.number)

    def begin(self, settings: Settings, seed: str | None, known: Season | None = None) -> Season:
        """Make a season the current one: `known`, or else that of these settings, which may have to start."""
        with self._database.transaction():
            known = known or self._with(settings, self._or_secret(seed))
            number = known.number if known else len(self.all()) + 1
            self._database.write(
                """INSERT INTO seasons (id, settings, theme, seed, began) VALUES (?, ?, ?, ?, ?)
                   ON CONFLICT (id) DO UPDATE SET theme = excluded.theme""",
                *(
                    number,
                    settings_to_json(settings),
                    json.dumps(settings.rules.theme),
                    self._or_secret(seed),
                    time.time(),
                ),
            )
            self._database.write("UPDATE ladder SET season = ?", number)
            return self.numbered(number)

    def play_close_calls(self, season: Season) -> Season:
        self._database.write("UPDATE seasons SET close_calls = 1 WHERE id = ?", season.number)
        return self.numbered(season.number)

    def undisclosed(self) -> list[Season]:
        """Those with shared deals and games, which are still secret."""
        secret = self._select("NOT disclosed AND id IN (SELECT season FROM matches)")
        return [season for season in secret if season.settings.deals == "shared"]

    def disclose(self, season: Season) -> None:
        self._database.write("UPDATE seasons SET disclosed = 1 WHERE id = ?", season.number)

    def coming_seed_hash(self, seed: str | None) -> str | None:
        """That of the next run. None if the seed is to be the secret of a store that does not exist yet."""
        return hash_of(self._or_secret(seed)) if seed is not None or self._database.exists else None

    def memory(self, season: Season) -> str:
        """What the formats have fixed so far, such as the versions that each stage started with."""
        return str(self._database.value("SELECT memory FROM seasons WHERE id = ?", season.number))

    def remember(self, season: Season, memory: str) -> None:
        self._database.write("UPDATE seasons SET memory = ? WHERE id = ?", memory, season.number)

    def secret(self) -> str:
        """The store's own, which is the seed unless the ladder file gives one."""
        return str(self._database.value("SELECT secret FROM ladder"))

    def _or_secret(self, seed: str | None) -> str:
        return self.secret() if seed is None else seed

    def _with(self, settings: Settings, seed: str) -> Season | None:
        """Loosening can leave two seasons alike. Then the current one is meant, or else the one set last."""
        found = self._select("settings = ? AND seed = ?", settings_to_json(settings), seed)
        current = self.current()
        return current if current in found else max(found, key=_last_change, default=None)

    def _select(self, condition: str, *values: object) -> list[Season]:
        query = f"""SELECT id, settings, theme, seed, began, loosened, close_calls, disclosed FROM seasons
                    WHERE {condition} ORDER BY id"""
        rows = self._database.rows(query, *values)
        with self._database.decoding("a season"):
            return [
                Season(number, _settings(text, theme), seed, began, _loosenings(loosened), *map(bool, flags))
                for number, text, theme, seed, began, loosened, *flags in rows
            ]


def _last_change(season: Season) -> float:
    return season.loosenings[-1].when if season.loosenings else season.began


def _loosenings(text: str) -> tuple[Loosening, ...]:
    return tuple(
        Loosening(Limits(**each["before"]), Limits(**each["after"]), float(each["when"]), int(each["games"]))
        for each in json.loads(text)
    )


def _settings(text: str, theme: str) -> Settings:
    settings = settings_from_json(text)
    return replace(settings, rules=replace(settings.rules, theme=json.loads(theme)))

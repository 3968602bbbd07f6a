"""Seasons: the games of one set of settings and one seed. Results of different seasons never mix."""

import hashlib
import json
import time
from dataclasses import dataclass, field, replace

from arena.config.settings import Settings
from arena.config.stored import settings_from_json, settings_to_json
from arena.store.database import Database


@dataclass(frozen=True)
class Season:
    number: int
    settings: Settings
    seed: str = field(repr=False)
    began: float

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

    def find(self, settings: Settings, seed: str | None) -> Season | None:
        """The season of these settings and this seed. With no seed given, the store's secret one is meant."""
        found = self._select("settings = ? AND seed = ?", settings_to_json(settings), self._or_secret(seed))
        return next(iter(found), None)

    def begin(self, settings: Settings, seed: str | None) -> Season:
        """Make that season the current one, and start it if there has been none."""
        with self._database.transaction():
            known = self.find(settings, seed)
            number = known.number if known else len(self.all()) + 1
            self._database.write(
                """INSERT INTO seasons VALUES (?, ?, ?, ?, ?, '')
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

    def _select(self, condition: str, *values: object) -> list[Season]:
        query = f"SELECT id, settings, theme, seed, began FROM seasons WHERE {condition} ORDER BY id"
        rows = self._database.rows(query, *values)
        with self._database.decoding("a season"):
            return [
                Season(number, _settings(text, theme), seed, began)
                for number, text, theme, seed, began in rows
            ]


def _settings(text: str, theme: str) -> Settings:
    settings = settings_from_json(text)
    return replace(settings, rules=replace(settings.rules, theme=json.loads(theme)))

"""A renamed bot has two names: the key that its games are stored under, and the name that is shown."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from arena.config.bots import ListedBot
from arena.config.ladder import LadderConfig
from arena.record.identity import Version
from arena.store.database import Database


@dataclass(frozen=True)
class Names:
    """No entry's key is another's shown name, so each method takes either. Other names pass unchanged."""

    renamed: Mapping[str, str]
    """The shown names, by key."""

    def shown(self, name: str) -> str:
        return self.renamed.get(name, name)

    def key(self, name: str) -> str:
        return self._keys.get(name.casefold(), name)

    def bot(self, bot: Version) -> Version:
        """As it is shown."""
        return Version(self.renamed[bot.name], bot.number) if bot.name in self.renamed else bot

    def bots(self, bots: Iterable[Version]) -> tuple[Version, ...]:
        return tuple(map(self.bot, bots)) if self.renamed else tuple(bots)

    def in_keys(self, ladder: LadderConfig) -> LadderConfig:
        """The ladder file as if it called each renamed bot by its key."""

        def keyed(listed: ListedBot) -> ListedBot:
            key = self.key(listed.name)
            only_a_name = listed.reference and listed.bot == listed.name
            return replace(listed, name=key, bot=key if only_a_name else listed.bot)

        return replace(
            ladder,
            bots=tuple(keyed(bot) if isinstance(bot, ListedBot) else bot for bot in ladder.bots),
            stages=tuple(replace(each, against=tuple(map(keyed, each.against))) for each in ladder.stages),
            anchor=ladder.anchor and self.key(ladder.anchor),
            marks=tuple(replace(m, against=m.against and self.key(m.against)) for m in ladder.marks),
        )

    @cached_property
    def _keys(self) -> dict[str, str]:
        return {name.casefold(): key for key, shown in self.renamed.items() for name in (key, shown)}


def read_names(database: Database) -> Names:
    return Names(dict(database.rows("SELECT name, shown FROM entries WHERE shown IS NOT NULL")))

"""Where the pages are: on the server, or as files side by side."""

import hashlib
import re
from collections.abc import Container
from dataclasses import dataclass
from typing import Literal
from urllib.parse import quote, urlencode

from arena.record.identity import Version
from arena.report.games import GameFilter

Section = Literal["index", "head-to-head", "stages", "games"]


@dataclass(frozen=True)
class ServerLinks:
    prefix: str = ""
    """The path under which a proxy shows the server, such as `/uno`."""
    hosted: bool = False
    """Whether entrants can log in."""
    live = True

    def at(self, path: str) -> str:
        return self.prefix + path

    def section(self, name: Section) -> str:
        return self.at("/" if name == "index" else f"/{name}")

    def asset(self, name: str) -> str:
        return self.at(f"/static/{name}")

    def bot(self, bot: Version) -> str:
        """With its version, even a bot named `..` is an ordinary part of a path."""
        return self.at("/bots/" + quote(str(bot), safe="@"))

    def game(self, game_id: str) -> str:
        return self.at(f"/games/{game_id}")

    def log(self, version: int) -> str:
        return self.at(f"/me/logs?version={version}")

    def receipt(self, task_id: str, game: str | None = None) -> str:
        return self.at(f"/me/receipts/{task_id}" + (f"/games/{quote(game, safe='')}" if game else ""))

    def search(self, wanted: GameFilter, page: int = 1) -> str:
        values = {
            "bot": wanted.bot,
            "against": wanted.against,
            "lost": int(wanted.lost),
            "fault": int(wanted.fault),
            "page": page if page > 1 else None,
        }
        query = urlencode({key: value for key, value in values.items() if value})
        return self.at(f"/games?{query}".rstrip("?"))


@dataclass(frozen=True)
class FileLinks:
    """A link to something that a static site lacks is None."""

    replays: Container[str]
    live = False
    hosted = False

    def section(self, name: Section) -> str:
        return f"{name}.html"

    def asset(self, name: str) -> str:
        return name

    def bot(self, bot: Version) -> str:
        """The hash keeps apart the names that a file system would take for one."""
        plain = re.sub(r"[^a-z0-9]+", "-", bot.name.lower())[:40].strip("-")
        return f"bot-{plain}-{hashlib.sha256(bot.name.encode()).hexdigest()[:8]}-v{bot.number}.html"

    def game(self, game_id: str) -> str | None:
        return self.game_file(game_id) if game_id in self.replays else None

    def game_file(self, game_id: str) -> str:
        return f"game-{game_id}.html"

    def search(self, wanted: GameFilter, page: int = 1) -> None:
        return None


Links = ServerLinks | FileLinks

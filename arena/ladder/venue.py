"""The kind of sandbox that games are played in."""

from collections.abc import Mapping
from typing import Literal, cast

from arena.bots.examples import is_example
from arena.bots.package import Package
from arena.config.ladder import Ladder
from arena.config.settings import SandboxKind
from arena.ladder.pool import Notify
from arena.sandbox.choice import choose_sandbox


class Venue:
    """It is chosen only when there is something to play, so a finished ladder needs no Docker.

    `asked` is the value of `--sandbox`. With `remote`, the games are played on a cluster.
    """

    def __init__(self, ladder: Ladder, asked: str | None, remote: bool, notify: Notify) -> None:
        self._asked = cast(SandboxKind | Literal["auto"], asked or ladder.sandbox)
        self._notify = notify
        # This machine's Docker says nothing of a cluster's, so there `auto` never falls back.
        self.kind: SandboxKind | None = "docker" if remote and self._asked != "process" else None

    def admit(self, bots: Mapping[str, Package]) -> SandboxKind:
        """The kind for these bots. A fallback to processes holds only as long as all are example bots."""
        fell_back = self._asked == "auto" and self.kind == "process"
        if self.kind is None or (fell_back and not all(map(is_example, bots.values()))):
            self.kind = choose_sandbox(self._asked, bots, self._notify)
        return self.kind

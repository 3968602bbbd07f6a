"""The arguments that `tune` and `Evaluator` share: a bot, its opponents, and the terms of their games."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from arena.api import arguments
from arena.api.arguments import PathName, Setting
from arena.api.matches import announce, prepare
from arena.api.progress import Reporter

if TYPE_CHECKING:
    from arena.matches.spec import MatchSpec
    from arena_sdk import Rules

USUAL_OPPONENT = "strategist"
"""The strongest example bot that plays thousands of games a second."""


@dataclass(frozen=True)
class AgainstField:
    bot: PathName
    field: PathName | Iterable[PathName]
    set: Setting | None
    seats: int | None
    rules: str | Mapping[str, Any] | Rules | None
    limits: str | Mapping[str, Any] | None
    sandbox: str | None
    ladder: PathName | None
    remote: bool

    @cached_property
    def bots(self) -> list[str]:
        """The bot, and then its opponents."""
        return [arguments.bot(self.bot), *(arguments.field(self.field) or [USUAL_OPPONENT])]

    def spec(self, seed: str | int | None, reporter: Reporter) -> MatchSpec:
        from arena.matches.spec import ladder_or_defaults

        usual = ladder_or_defaults(arguments.optional_path("ladder", self.ladder)).settings.seats
        spec = prepare(
            self.bots,
            self.ladder,
            self.rules,
            self.limits,
            seed,
            self.sandbox,
            reporter.notify,
            remote=self.remote,
            seats=usual if self.seats is None else arguments.whole("seats", self.seats, 2, 10),
            parameters=arguments.parameters(self.set),
        )
        announce(spec, reporter)
        return spec

"""What a ladder must remember besides its results: who was drawn into which stage, group and match."""

import base64
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from arena.errors import ArenaError
from arena.formats.group import DrawnMatches
from arena.formats.types import PlannedMatch
from arena.record.identity import MatchKey, Version
from arena.stats.tally import Tally

_FORMAT_VERSION = 1


@dataclass(frozen=True)
class Draw:
    """One stage that has begun."""

    shape: str
    """The settings that it was drawn under. With others it is drawn again."""
    groups: tuple[tuple[Version, ...], ...]
    teams: Mapping[str, str]
    """By the bot's name. Past rounds are paired again from these, so they must not follow later changes."""
    opponents: tuple[Version, ...] = ()
    absent: frozenset[Version] = frozenset()
    fixtures: tuple[DrawnMatches, ...] = ()
    """By group."""
    sealed: bool = False
    """Whether the next stage has ever begun. If so, no bot or version joins, even should games be added."""
    legacy_absent: frozenset[Version] = frozenset()
    """The bots that left under release 0.1.0, which played no match with an empty seat. Its results stand."""
    erased: Mapping[Version, int] = field(default_factory=dict)
    """The stand-ins for erased bots, each with the last round that it had decided by then."""
    totals: Mapping[MatchKey, Tally] = field(default_factory=dict)
    """Those of their matches, which the store no longer has."""

    @property
    def bots(self) -> list[Version]:
        return [bot for group in self.groups for bot in group]


def write_memory(draws: Sequence[Draw]) -> str:
    stages = [
        {
            "shape": draw.shape,
            "groups": draw.groups,
            "teams": draw.teams,
            "sealed": draw.sealed,
            "opponents": draw.opponents,
            "absent": sorted(draw.absent),
            "legacy_absent": sorted(draw.legacy_absent & draw.absent),
            "fixtures": [_drawn_json(drawn) for drawn in draw.fixtures],
            **(_erased_json(draw) if draw.erased else {}),
        }
        for draw in draws
    ]
    return json.dumps({"format_version": _FORMAT_VERSION, "stages": stages}, separators=(",", ":"))


def read_memory(text: str) -> list[Draw]:
    if not text:
        return []
    try:
        memory = json.loads(text)
        if memory["format_version"] != _FORMAT_VERSION:
            raise ArenaError(
                "this ladder's draw was made by a newer version of arena. Upgrade arena to continue."
            )
        return [_draw(stage) for stage in memory["stages"]]
    except (ValueError, LookupError, TypeError) as error:
        raise ArenaError(
            "this ladder's stored draw is damaged. "
            "Bring up a backup in an empty folder with `arena restore FILE`."
        ) from error


def erased_matches(memory: str) -> list[MatchKey]:
    """Those of which only the totals are left."""
    return [key for draw in read_memory(memory) for key in draw.totals]


def readmitted(memory: str, name: str) -> str:
    """`memory` as if this bot had never been benched or withdrawn, so that its walkovers are played."""
    return write_memory(
        [
            replace(draw, absent=frozenset(bot for bot in draw.absent if bot.name != name))
            for draw in read_memory(memory)
        ]
    )


def _drawn_json(drawn: DrawnMatches) -> dict[str, object]:
    """No format that remembers its matches shares deals, so a key keeps its three parts."""
    return vars(drawn) | {"matches": [(key[:3], games) for key, games in drawn.matches]}


def _erased_json(draw: Draw) -> dict[str, object]:
    totals = [(key.text, base64.b64encode(tally.to_bytes()).decode()) for key, tally in draw.totals.items()]
    return {"erased": list(draw.erased.items()), "totals": totals}


def _draw(stage: dict[str, Any]) -> Draw:
    return Draw(
        stage["shape"],
        tuple(map(_versions, stage["groups"])),
        dict(stage["teams"]),
        _versions(stage["opponents"]),
        frozenset(_versions(stage["absent"])),
        tuple(map(_drawn, stage["fixtures"])),
        stage["sealed"],
        frozenset(_versions(stage.get("legacy_absent", stage["absent"]))),
        {Version(*bot): number for bot, number in stage.get("erased", ())},
        {
            MatchKey.parse(key): Tally.from_bytes(base64.b64decode(tally))
            for key, tally in stage.get("totals", ())
        },
    )


def _drawn(drawn: dict[str, Any]) -> DrawnMatches:
    left = tuple((Version(*bot), number) for bot, number in drawn.get("left", ()))
    return DrawnMatches(_matches(drawn["matches"]), _versions(drawn["bots"]), left, drawn.get("rounds"))


def _matches(matches: list[Any]) -> tuple[PlannedMatch, ...]:
    return tuple(
        PlannedMatch(MatchKey(_versions(lineup), stage, meeting), games)
        for (lineup, stage, meeting), games in matches
    )


def _versions(pairs: list[Any]) -> tuple[Version, ...]:
    return tuple(Version(*pair) for pair in pairs)

"""A whole ladder: one stage after another, each feeding its best into the next."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import Literal

from arena.config.ladder import LadderConfig
from arena.config.stages import Stage
from arena.formats.draw_state import Draw, read_memory, write_memory
from arena.formats.group import Group
from arena.formats.stage import FORMATS, StageInPlay, draw_groups, still_entered
from arena.formats.types import Entrant, Place, PlannedMatch, StageResults
from arena.record.identity import MatchKey, Version
from arena.stats.ratings import places_count
from arena.stats.tally import Tally
from arena.text import plural

IN_ROUNDS = ("swiss", "knockout")


def plan_ladder(
    ladder: LadderConfig,
    entrants: Sequence[Entrant],
    results: Mapping[MatchKey, Tally],
    memory: str,
    now: datetime,
    *,
    closed: bool = False,
    stalled: frozenset[Version] = frozenset(),
    close_calls: bool = False,
) -> "Plan":
    """What is to be played now, and how things stand.

    `entrants` are in the order of their seeding. `results` has every match of the season, those of withdrawn
    bots too. `memory` is that of the last plan that was acted on, or empty. A `closed` ladder waits for no
    submission. See `Group` for `stalled`, and `Season` for `close_calls`.
    """
    ladder = ladder if close_calls else replace(ladder, marks=())
    return Plan(ladder, entrants, dict(results), read_memory(memory), now, closed, stalled)


def ends_in_a_draw(stages: Sequence[Stage]) -> bool:
    """Whether there comes a point from which newcomers are left out."""
    return len(stages) > 1 or stages[0].kind in IN_ROUNDS


def draw_so_far(stages: Sequence[Stage], memory: str) -> Literal["none", "open", "fixed"]:
    """Whether the first stage has begun, and if so, whether a newcomer would still play."""
    if not (draws := _still_valid(read_memory(memory), stages)):
        return "none"
    return "fixed" if _is_fixed(stages, draws, 0) else "open"


class Plan:
    """What only reports need is computed lazily, since a run plans after every match."""

    def __init__(
        self,
        ladder: LadderConfig,
        entrants: Sequence[Entrant],
        results: Mapping[MatchKey, Tally],
        draws: list[Draw],
        now: datetime,
        closed: bool,
        stalled: frozenset[Version],
    ) -> None:
        self._ladder, self._entrants, self._now = ladder, entrants, now
        self._closed, self._stalled = closed, stalled
        self._begun: list[StageInPlay] = []
        self._draws = _still_valid(draws, ladder.stages)
        erased = {key: tally for draw in self._draws for key, tally in draw.totals.items()}
        self._results = erased | dict(results) if erased else results
        for number in range(len(ladder.stages)):
            stage = self._begin(number)
            if stage is None:
                break
            self._begun.append(stage)
            if stage.matches:
                break

    @property
    def matches(self) -> tuple[PlannedMatch, ...]:
        """Those that can be played now, and are not complete."""
        return self._begun[-1].matches if self._begun else ()

    @property
    def drawn(self) -> Sequence[Version]:
        """The bots of the stage in play."""
        return [*self._begun[-1].draw.bots, *self._begun[-1].draw.opponents] if self._begun else ()

    @cached_property
    def absent(self) -> Mapping[Version, str]:
        """Those of them whose seats stay empty, each with the reason."""
        return {
            bot: f"It was {'benched' if bot.name in self._names else 'withdrawn'}."
            for bot in (self._begun[-1].draw.absent if self._begun else ())
        }

    @cached_property
    def memory(self) -> str:
        """To be stored before any of the matches is played."""
        draws = [stage.draw for stage in self._begun]
        return write_memory([*(replace(draw, sealed=True) for draw in draws[:-1]), *draws[-1:]])

    @property
    def finished(self) -> bool:
        return len(self._begun) == len(self._ladder.stages) and not self.matches

    @property
    def idle_until(self) -> datetime | None:
        """Until when a run with nothing to play should wait for submissions."""
        until = None if self._closed else self._ladder.stages[0].until
        return until if until and self._now < until and len(self._begun) <= 1 else None

    @cached_property
    def expected_games(self) -> int:
        """About how many games are still to play, in later rounds and stages too."""
        if not self._begun:
            return 0
        seats, stages = self._ladder.settings.seats, self._ladder.stages
        games, bots = self._begun[-1].games_left(), len(self._begun[-1].draw.bots)
        for number in range(len(self._begun), len(stages)):
            stage, bots = stages[number], min(bots, stages[number - 1].advance or bots)
            groups = max(1, min(stage.groups, bots // seats))
            sizes = (len(range(group, bots, groups)) for group in range(groups))
            games += sum(FORMATS[stage.kind].total_games(stage, size, seats) for size in sizes)
        return games

    @cached_property
    def stages(self) -> tuple[StageResults, ...]:
        """The groups and rounds to show. There are none where the standings say it all."""
        if self._follows_ratings:
            return ()
        advanced = [*(stage.draw.bots for stage in self._begun[1:]), []]
        numbered = len(self._ladder.stages) > 1
        return tuple(
            stage.results(bots, self._names, numbered=numbered)
            for stage, bots in zip(self._begun, advanced, strict=False)
        )

    @cached_property
    def ranking(self) -> tuple[Place, ...]:
        """The format's own order, by how far each bot came. It is empty where the ratings give the order."""
        if self._follows_ratings:
            return ()
        places: list[Place] = []
        for stage in reversed(self._begun):
            ahead = {place.bot for place in places}
            behind = [place for place in stage.ranking() if place.bot not in ahead]
            ranks = [place.rank for place in behind]
            places += [replace(place, rank=len(ahead) + 1 + ranks.index(place.rank)) for place in behind]
        return tuple(still_entered(places, self._names))

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """Why something that the organiser may expect is not played."""
        first = self._ladder.stages[0]
        if not self._begun:
            return (self._why_not_begun(),)
        notes = []
        if self._is_fixed(0) or len(self._begun) > 1:
            drawn = {*self._begun[0].draw.bots, *self._begun[0].draw.opponents}
            late = [bot for bot in self._competitors() if bot not in drawn and bot not in self._benched]
            if late:
                shown = {bot.name: bot.shown for bot in self._entrants}
                names = ", ".join(f"{shown[name]}@{number}" for name, number in late[:5])
                names += ", ..." * (len(late) > 5)
                notes.append(
                    f"The draw was made before these were entered, so they do not play: {names}. "
                    "To start again with them, give the ladder a new `seed`."
                )
        if (groups := len(self._begun[0].draw.groups)) < first.groups:
            notes.append(f"There are only enough bots for {plural(groups, 'group')}, not {first.groups}.")
        if first.until and self._now >= first.until and len(self._ladder.stages) == 1:
            notes.append(
                f"Play ended at {first.until:%Y-%m-%d %H:%M} UTC. To play more, change or remove `until`."
            )
        return tuple(notes)

    @property
    def _follows_ratings(self) -> bool:
        first, *later = self._ladder.stages
        return not later and first.groups == 1 and first.kind not in IN_ROUNDS

    @cached_property
    def _names(self) -> frozenset[str]:
        """Those of the bots that have not been withdrawn."""
        return frozenset(bot.name for bot in self._entrants)

    @cached_property
    def _benched(self) -> frozenset[Version]:
        return frozenset(Version(bot.name, bot.version) for bot in self._entrants if bot.benched)

    def _is_fixed(self, number: int) -> bool:
        return _is_fixed(self._ladder.stages, self._draws, number)

    def _begin(self, number: int) -> StageInPlay | None:
        """The stage as it stands, or None if it cannot begin yet."""
        draw = self._draws[number] if number < len(self._draws) else None
        if draw and number + 1 < len(self._draws):
            past = self._in_play(number, draw)
            if not past.matches:
                return past
            # Games were added or voided, so other bots may come through.
            del self._draws[number + 1 :]
        if draw and self._is_fixed(number):
            absent = draw.absent | self._absent([*draw.bots, *draw.opponents])
            if draw.erased and number + 1 == len(self._ladder.stages):
                # A last stage that had ended keeps its order, which the erased bot's results helped to give.
                ended = self._in_play(
                    number, replace(draw, absent=absent - (draw.erased.keys() - draw.absent))
                )
                if not ended.matches and ended.stage.kind not in IN_ROUNDS:
                    return ended
            return self._in_play(number, replace(draw, absent=absent))
        if number > 0 and self.idle_until:
            return None
        draw = self._new_draw(number, draw)
        return self._in_play(number, draw) if draw else None

    def _in_play(self, number: int, draw: Draw) -> StageInPlay:
        until = self._ladder.stages[number].until
        expired = until is not None and self._now >= until
        before = self._begun[-1].draw.groups if number else ()
        came_from = {bot: at for at, group in enumerate(before) for bot in group} if len(before) > 1 else {}
        field = replace(self._field(number, (), draw.teams), came_from=came_from, stalled=self._stalled)
        field = replace(field, thresholds={} if number else self._ladder.thresholds)
        return StageInPlay(field, draw, closed=expired)

    def _field(self, number: int, bots: tuple[Version, ...], teams: Mapping[str, str]) -> Group:
        ladder, settings = self._ladder, self._ladder.settings
        places, apart = places_count(settings.rules), {} if ladder.teammates_meet else teams
        return Group(bots, ladder.stages[number], number, settings.seats, self._results, places, apart)

    def _new_draw(self, number: int, earlier: Draw | None) -> Draw | None:
        teams = {bot.name: bot.team.casefold() for bot in self._entrants if bot.team}
        field = self._field(number, self._seeded(number), teams)
        opponents = self._opponents(field.stage)
        if number == 0 and not _can_fill_a_lineup(field, opponents):
            return None
        groups = draw_groups(field, earlier.groups if earlier else ())
        fixtures = earlier.fixtures if earlier and len(earlier.groups) == len(groups) else ()
        absent = self._absent([*field.bots, *opponents])
        legacy = earlier.legacy_absent & absent if earlier else frozenset()
        shape = _shape(self._ladder.stages, number)
        return Draw(shape, groups, teams, opponents, absent, fixtures, legacy_absent=legacy)

    def _seeded(self, number: int) -> tuple[Version, ...]:
        bots = self._begun[-1].qualifiers() if number else self._competitors()
        left_out = {
            *self._opponents(self._ladder.stages[number]),
            *(self._benched if self._is_fixed(number) else ()),
        }
        return tuple(bot for bot in bots if bot not in left_out)

    def _competitors(self) -> list[Version]:
        opponents = self._ladder.opponents
        return [
            Version(bot.name, bot.version) for bot in self._entrants if bot.name.casefold() not in opponents
        ]

    def _opponents(self, stage: Stage) -> tuple[Version, ...]:
        names = {entry.name.casefold() for entry in stage.against}
        return tuple(Version(bot.name, bot.version) for bot in self._entrants if bot.name.casefold() in names)

    def _absent(self, bots: Sequence[Version]) -> frozenset[Version]:
        return frozenset(bot for bot in bots if bot in self._benched or bot.name not in self._names)

    def _why_not_begun(self) -> str:
        field = self._field(0, self._seeded(0), {})
        if field.stage.kind == "gauntlet":
            if not self._opponents(field.stage):
                return "None of the gauntlet's opponents is on the ladder."
            return "The gauntlet has no entrant yet. Add one with `arena submit`."
        if len(field.bots) >= field.seats:
            return f"A game needs {field.seats} teams. Add other teams' bots, or set `teammates_meet: true`."
        return (
            f"A game has {field.seats} seats, but the ladder has {plural(len(field.bots), 'bot')} to play. "
            "Add more with `arena submit`, or under `bots`."
        )


def _is_fixed(stages: Sequence[Stage], draws: Sequence[Draw], number: int) -> bool:
    """Whether the stage keeps the bots and versions that it began with."""
    sealed = bool(len(stages) > 1 and draws and draws[0].sealed)
    return number > 0 or stages[0].kind in IN_ROUNDS or sealed


def _can_fill_a_lineup(field: Group, opponents: Sequence[Version]) -> bool:
    if field.stage.kind == "gauntlet":
        return bool(field.bots and opponents)
    return len(set(field.team_numbers(field.bots))) >= field.seats


def _shape(stages: Sequence[Stage], number: int) -> str:
    stage = stages[number]
    against = sorted(entry.name for entry in stage.against) if number else []
    return repr((stage.kind, stage.groups, against, stages[number - 1].advance if number else None))


def _still_valid(draws: list[Draw], stages: Sequence[Stage]) -> list[Draw]:
    """The draws before the first stage whose settings have changed."""
    for number, draw in enumerate(draws):
        if number == len(stages) or draw.shape != _shape(stages, number):
            return draws[:number]
    return draws

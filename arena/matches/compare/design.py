"""Who sits at which tables in a comparison, and what one deal at those tables says of the edge."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, cycle, islice
from typing import Literal, NamedTuple, Self

from arena.errors import BadArgument
from arena.matches.repeats import repeated
from arena.matches.spec import MatchSpec
from arena.record.game import LUCK_SCALE, Record
from arena.record.identity import match_tag
from arena.stats.sequential import games_between_looks
from arena.text import plural
from arena_sdk.engine import MAX_SEATS

Kind = Literal["unpaired", "swapped", "field"]

NEW, OLD = 0, 1
"""Their positions among a comparison's bots."""


class Table(NamedTuple):
    """One playing of the deals."""

    spec: MatchSpec
    bots: tuple[int, ...]
    """Which of the comparison's bots has each position of its line-up."""
    weights: tuple[float, ...] = ()
    """By position, what a win adds to the deal's edge."""

    @property
    def tag(self) -> str:
        block = self.spec.template
        return match_tag(block.match_key, max(block.repeats, default=0))


class Pairing(NamedTuple):
    """Tables that play the same deals. If NEW and OLD never differ, they play the very same games."""

    tables: tuple[Table, ...]

    def score(self, games: Sequence[Record]) -> tuple[float, float]:
        """NEW's edge on this deal, and the same difference in luck. A tie for first place is shared."""
        edge = luck = 0.0
        for table, game in zip(self.tables, games, strict=True):
            best = min(game.places)
            share = 1 / game.places.count(best)
            for position, place, lucky in zip(game.seating, game.places, game.luck, strict=True):
                edge += table.weights[position] * share * (place == best)
                luck += table.weights[position] * lucky
        return edge, luck / LUCK_SCALE


@dataclass(frozen=True)
class Design:
    """A *round* is one game at each table."""

    kind: Kind
    spec: MatchSpec
    """All the bots: NEW, OLD, and then the others."""
    old: tuple[int, ...]
    """OLD's positions among them."""
    pairings: tuple[Pairing, ...]
    """With a field, one for each opponent. Otherwise there is one."""

    @classmethod
    def of(cls, kind: Kind, spec: MatchSpec, old: tuple[int, ...] = (OLD,)) -> Self:
        everyone = tuple(range(len(spec.lineup)))
        if kind == "field":
            return cls(kind, spec, old, tuple(_against(spec, opponent) for opponent in everyone[OLD + 1 :]))
        pairing = _swapped(spec, old) if kind == "swapped" else Pairing((Table(spec, everyone),))
        return cls(kind, spec, old, (pairing,))

    @property
    def paired(self) -> bool:
        return self.kind != "unpaired"

    @property
    def tables(self) -> tuple[Table, ...]:
        return tuple(chain.from_iterable(pairing.tables for pairing in self.pairings))

    @property
    def lineups(self) -> dict[tuple[int, ...], MatchSpec]:
        """The tables' different line-ups, by their bots."""
        return {table.bots: table.spec for table in self.tables}

    @property
    def edges(self) -> tuple[float, float]:
        """The lowest and the highest that are possible."""
        even = 1 / (1 + len(self.old))
        return (-1.0, 1.0) if self.kind == "field" else (-even, 1 - even)

    @property
    def rounds_between_looks(self) -> int:
        """About 100 games, in whole rotations of the seats, so that at a look no seat favours a bot."""
        seats, tables = self.spec.template.settings.seats, len(self.tables)
        if not self.paired:
            return games_between_looks(seats)
        rotation = seats if self.kind == "field" else 1 if tables == seats else 2 * seats
        return max(games_between_looks(seats) // tables // rotation, 1) * rotation


def _swapped(spec: MatchSpec, old: tuple[int, ...]) -> Pairing:
    """NEW takes its own seat, and then each of OLD's."""
    compared, everyone = (NEW, *old), tuple(range(len(spec.lineup)))
    share = 1 / len(compared)
    weights = tuple(share * ((at == NEW) - share * (at in compared)) for at in everyone)
    blocks = (replace(repeated(spec.template, swap, compared), swap=swap) for swap in compared)
    return Pairing(tuple(Table(replace(spec, template=block), everyone, weights) for block in blocks))


def _against(spec: MatchSpec, opponent: int) -> Pairing:
    """The opponent fills every other seat. It has its own deals, so one sandbox of NEW's can meet all."""
    others = spec.template.settings.seats - 1
    tables = []
    for bot, weight in ((NEW, 1.0), (OLD, -1.0)):
        bots = (bot, *[opponent] * others)
        seated = spec.table(bots)
        block = repeated(replace(seated.template, match_key=f"field {opponent - OLD}"), bot)
        tables.append(Table(replace(seated, template=block), bots, (weight, *[0.0] * others)))
    return Pairing(tuple(tables))


def seat_bots(new: str, old: str, against: Sequence[str], seats: int) -> tuple[list[str], tuple[int, ...]]:
    """The line-up, and OLD's positions in it. The bots of `against` take the further seats, or else OLD does.

    >>> seat_bots("new", "old", ["a", "b"], 5)
    (['new', 'old', 'a', 'b', 'a'], (1,))
    """
    if not against:
        return [new, *[old] * (seats - 1)], tuple(range(1, seats))
    needed = 2 + len(against)
    if needed > MAX_SEATS:
        raise BadArgument(f"against takes at most {MAX_SEATS - 2} bots, not {len(against)}.")
    if needed > seats:
        raise BadArgument(
            f"seats must be {needed} or more, not {seats}, "
            f"since the two bots play with {plural(len(against), 'other')}."
        )
    return [new, old, *islice(cycle(against), seats - 2)], (OLD,)

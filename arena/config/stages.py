"""The `format` and `stages` of a ladder."""

from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Literal, get_args

from arena.config.bots import MAX_BOTS, ListedBot, read_entry
from arena.config.node import Node
from arena.config.settings import Deals
from arena.config.units import parse_moment

Kind = Literal["round_robin", "gauntlet", "swiss", "knockout", "continuous"]

MAX_GAMES = 1_000_000_000
MAX_STAGES = 20
MAX_ROUNDS = 100

FORMAT_OPTIONS: dict[str, Kind] = {
    "against": "gauntlet",
    "deals": "gauntlet",
    "rounds": "swiss",
    "cap": "continuous",
    "until": "continuous",
}
STAGE_KEYS = ("format", "games", "groups", "advance")


@dataclass(frozen=True)
class Stage:
    """A format with its options. A ladder with a `format` has one stage."""

    kind: Kind = "round_robin"
    games: int = 1000
    """In each match."""
    groups: int = 1
    advance: int | None = None
    """How many bots go on to the next stage, from all groups together. None means all of them."""
    against: tuple[ListedBot, ...] = ()
    rounds: int | None = None
    """None leaves it to the number of bots."""
    cap: int = 100_000
    until: datetime | None = None
    deals: Deals = "separate"


def read_format(node: Node, games: int, folder: Path) -> Stage:
    """`swiss`, or `{kind: swiss, rounds: 7}`."""
    fields = node.fields("kind", *FORMAT_OPTIONS) if isinstance(node.value, dict) else {"kind": node}
    if "kind" not in fields:
        raise node.error('this format has no "kind". Write it as {kind: swiss, rounds: 7}.')
    kind: Kind = replace(fields.pop("kind"), key="format").choice(*get_args(Kind))
    for option, value in fields.items():
        if FORMAT_OPTIONS[option] != kind:
            raise value.error(
                f'"{option}" is an option of {FORMAT_OPTIONS[option]}, not of {kind}. Remove it.'
            )
    against = (
        tuple(read_entry(item, folder) for item in fields["against"].items()) if "against" in fields else ()
    )
    if kind == "gauntlet" and not against:
        raise node.error("a gauntlet needs opponents, as in {kind: gauntlet, against: [random]}.")
    return Stage(
        kind,
        games,
        against=against,
        rounds=fields["rounds"].integer(1, MAX_ROUNDS) if "rounds" in fields else None,
        cap=fields["cap"].integer(1, MAX_GAMES) if "cap" in fields else Stage.cap,
        until=fields["until"].parsed(parse_moment) if "until" in fields else None,
        deals=fields["deals"].choice(*get_args(Deals)) if "deals" in fields else Stage.deals,
    )


def read_stages(node: Node, games: int, seats: int, folder: Path) -> tuple[Stage, ...]:
    items = node.items()
    if not 1 <= len(items) <= MAX_STAGES:
        raise node.error(f'"stages" must list 1 to {MAX_STAGES} stages, and it has {len(items):,}.')
    stages = [_read_stage(item, games, folder) for item in items]
    for stage, item, following in zip(stages, items, [*stages[1:], None], strict=True):
        if stage.deals == "shared" and len(stages) > 1:
            raise item.at(["format", "deals"]).error(
                'shared deals are for a ladder that is one gauntlet. Remove "deals", or the other stages.'
            )
        if stage.advance is not None:
            _check_advance(stage.advance, item.at(["advance"]), following, seats)
    return tuple(stages)


def _read_stage(node: Node, games: int, folder: Path) -> Stage:
    homes = dict.fromkeys(("kind", *FORMAT_OPTIONS), "format")
    fields = node.fields(*STAGE_KEYS, homes=homes) if isinstance(node.value, dict) else {"format": node}
    games = fields["games"].integer(1, MAX_GAMES) if "games" in fields else games
    stage = read_format(fields["format"], games, folder) if "format" in fields else Stage(games=games)
    groups = fields["groups"].integer(1, MAX_BOTS // 2) if "groups" in fields else 1
    if groups > 1 and stage.kind == "gauntlet":
        raise fields["groups"].error(
            'a gauntlet\'s entrants never meet, so it has no groups. Remove "groups".'
        )
    advance = fields["advance"].integer(1, MAX_BOTS) if "advance" in fields else None
    return replace(stage, groups=groups, advance=advance)


def _check_advance(advance: int, node: Node, following: Stage | None, seats: int) -> None:
    if following is None:
        raise node.error('the last stage has nowhere to advance to. Remove "advance", or add a stage.')
    needed = 1 if following.kind == "gauntlet" else following.groups * seats
    if advance < needed:
        raise node.error(f"the next stage needs at least {needed} bots to play, not {advance}.")

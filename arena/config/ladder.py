"""The ladder file. docs/ladder.md describes every key."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from arena.config.bots import ListedBot, Qualifiers, check_name, read_bots
from arena.config.document import load_yaml
from arena.config.hosting import HOSTING_KEYS, Hosting, read_hosting
from arena.config.marks import CRITERION_KEYS, Criterion, read_marks
from arena.config.node import Node, quoted
from arena.config.settings import AskedSandbox, ContainerOptions, Limits, Settings
from arena.config.stages import FORMAT_OPTIONS, MAX_GAMES, Stage, read_format, read_stages
from arena.config.terms import LIMIT_KEYS, PENALTY_KEYS, RULE_KEYS, read_limits, read_penalties, read_rules
from arena.errors import InputError
from arena_sdk.engine import Penalties, Rules, RulesError

MAX_TEXT = 200
_MAX_SEASON = 1_000_000

KeptSeason = Literal["current"] | int | None

LUCK_NETWORKS = 2
KEYS = (
    *("name", "bots", "format", "stages", "games", "seed", "anchor", "teammates_meet", "marks"),
    *("rules", "seats", "limits", "penalties", "keep_standings", "luck_network"),
    *("sandbox", "allow_dockerfiles", "base_image", "runtime", "package_index", "hosting"),
)
_HOMES = {
    key: home
    for home, keys in {
        "rules": RULE_KEYS,
        "limits": LIMIT_KEYS,
        "penalties": PENALTY_KEYS,
        "marks": CRITERION_KEYS,
        "format": ("kind", *FORMAT_OPTIONS),
        "stages": ("groups", "advance"),
        "hosting": HOSTING_KEYS,
    }.items()
    for key in keys
}


@dataclass(frozen=True)
class LadderConfig:
    path: Path
    name: str = "Ladder"
    bots: tuple[ListedBot | Qualifiers, ...] = ()
    """Those under `bots`, then any further opponents of a gauntlet."""
    settings: Settings = field(default_factory=Settings)
    stages: tuple[Stage, ...] = (Stage(),)
    sandbox: AskedSandbox = "auto"
    seed: str | None = field(default=None, repr=False)
    anchor: str | None = None
    teammates_meet: bool = False
    keep_standings: KeptSeason = None
    """The season that looser limits continue."""
    containers: ContainerOptions = field(default_factory=ContainerOptions)
    hosting: Hosting = field(default_factory=Hosting)
    marks: tuple[Criterion, ...] = ()
    luck_network: int | None = None

    @property
    def thresholds(self) -> dict[str, list[float]]:
        """The win rates that earn points, by the opponent's name in lower case."""
        found: dict[str, list[float]] = {}
        for criterion in self.marks:
            if criterion.against:
                found.setdefault(criterion.against.casefold(), []).append(criterion.win_rate)
        return found

    def luck_network_in(self, stage: int) -> int | None:
        """None is the newest. Where ratings decide who plays next, that would change a seed's games."""
        decides_matches = stage < len(self.stages) - 1 or self.stages[-1].kind == "continuous"
        return self.luck_network or (1 if decides_matches else None)

    @property
    def opponents(self) -> set[str]:
        """The names, in lower case, of the bots that are there to be played against and do not compete."""
        references = [bot for bot in self.bots if isinstance(bot, ListedBot) and bot.reference]
        return {bot.name.casefold() for bot in (*self.stages[0].against, *references)}


def load_ladder(path: Path) -> LadderConfig:
    if not path.exists():
        raise InputError(
            f"{path}: there is no such file. {_advice_on_missing(path)}",
            advice="To use another file, name it with --ladder.",
        )
    if path.is_dir():
        raise InputError(
            f"{path}: this is a folder. Name the ladder file in it, such as {path / 'ladder.yaml'}."
        )
    keys = load_yaml(path).fields(*KEYS, homes=_HOMES)
    settings = _read_settings(keys)
    stages = _read_stages(keys, settings.seats, path.parent)
    bots = read_bots(keys["bots"], path.parent) if "bots" in keys else ()
    return LadderConfig(
        path,
        name=_line(keys["name"]) if "name" in keys else path.stem.capitalize(),
        bots=_with_opponents(bots, stages),
        settings=replace(settings, deals=stages[0].deals),
        stages=stages,
        sandbox=keys["sandbox"].choice("auto", "docker", "process") if "sandbox" in keys else "auto",
        seed=_line(keys["seed"]) if "seed" in keys else None,
        anchor=keys["anchor"].parsed(check_name) if "anchor" in keys else None,
        teammates_meet="teammates_meet" in keys and keys["teammates_meet"].flag(),
        keep_standings=_read_kept_season(keys["keep_standings"]) if "keep_standings" in keys else None,
        containers=_read_containers(keys),
        hosting=read_hosting(keys["hosting"]) if "hosting" in keys else Hosting(),
        marks=read_marks(keys["marks"], stages) if "marks" in keys else (),
        luck_network=keys["luck_network"].integer(1, LUCK_NETWORKS) if "luck_network" in keys else None,
    )


def _advice_on_missing(path: Path) -> str:
    for other in (path.with_suffix(".yml"), path.with_name(f"{path.name}.txt"), path.with_suffix(".yaml")):
        if other.is_file():
            return f"Did you mean {other}?"
    return "Write one with `arena init`."


def _read_settings(keys: dict[str, Node]) -> Settings:
    rules = read_rules(keys["rules"]) if "rules" in keys else Rules()
    seats = keys["seats"].integer(2, 10) if "seats" in keys else Settings.seats
    try:
        rules.check_seats(seats)
    except RulesError as error:
        raise keys["rules"].at(error.path).error(str(error)) from None
    limits = read_limits(keys["limits"], Limits()) if "limits" in keys else Limits()
    penalties = read_penalties(keys["penalties"]) if "penalties" in keys else Penalties()
    return Settings(rules, seats, limits, penalties)


def _read_kept_season(node: Node) -> KeptSeason:
    with suppress(InputError):
        return "current" if node.flag() else None
    with suppress(InputError):
        return node.integer(1, _MAX_SEASON)
    raise node.expected("true, false or the number of a season")


def _read_stages(keys: dict[str, Node], seats: int, folder: Path) -> tuple[Stage, ...]:
    games = keys["games"].integer(1, MAX_GAMES) if "games" in keys else Stage.games
    if "stages" not in keys:
        return (read_format(keys["format"], games, folder) if "format" in keys else Stage(games=games),)
    if "format" in keys:
        raise keys["format"].error('each of the "stages" has its own format. Remove "format" here.')
    return read_stages(keys["stages"], games, seats, folder)


def _with_opponents(
    bots: tuple[ListedBot | Qualifiers, ...], stages: tuple[Stage, ...]
) -> tuple[ListedBot | Qualifiers, ...]:
    named = {entry.name.casefold(): entry for entry in bots if isinstance(entry, ListedBot)}
    for opponent in (opponent for stage in stages for opponent in stage.against):
        listed = named.setdefault(opponent.name.casefold(), replace(opponent, reference=True))
        if opponent.bot != opponent.name and Path(opponent.bot) != Path(listed.bot):
            raise InputError(
                f"{opponent.place}: the name {quoted(opponent.name)} is taken by {listed.bot}. "
                f"Rename this opponent: {{name: ..., bot: {opponent.bot}}}"
            )
    return *bots, *(entry for entry in named.values() if entry.reference)


def _read_containers(keys: dict[str, Node]) -> ContainerOptions:
    def matching(key: str, pattern: str, what: str) -> str | None:
        if key in keys and not re.fullmatch(pattern, keys[key].text(), re.ASCII):
            raise keys[key].expected(what)
        return keys[key].text() if key in keys else None

    return ContainerOptions(
        base_image=matching("base_image", r"\w[\w.:/@-]{0,499}", "an image, such as python:3.12-slim"),
        runtime=matching("runtime", r"\w[\w.-]{0,99}", "a container runtime, such as runsc"),
        package_index=matching("package_index", r"(https?|file)://\S{1,2000}", "an http, https or file URL"),
        allow_dockerfiles="allow_dockerfiles" in keys and keys["allow_dockerfiles"].flag(),
    )


def _line(node: Node) -> str:
    text = node.text()
    if len(text) > MAX_TEXT or "\n" in text:
        raise node.error(f'"{node.key}" must be one line of at most {MAX_TEXT} characters.')
    return text

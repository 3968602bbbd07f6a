"""What is to be played in a match outside any ladder: its bots, settings, sandbox and seed."""

import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from arena.config.ladder import LadderConfig, load_ladder
from arena.config.parameters import Parameters
from arena.config.settings import AskedSandbox, Settings
from arena.config.terms import check_seats, parse_limits, parse_rules
from arena.errors import BadArgument, InputError
from arena.execution.block import Block
from arena.record.identity import Version
from arena.sandbox.choice import SandboxChoice
from arena.store.lookup import look_up
from arena.text import Notify

MAX_SEED_LENGTH = 200
_NEARBY_LADDER = Path("ladder.yaml")


@dataclass(frozen=True)
class MatchSpec:
    lineup: tuple[Version, ...]
    """Only copies of one bot, seated by `table`, have the same name."""
    template: Block
    """The bots, settings, sandbox and seed, with no games yet."""
    games: int
    """How many the ladder has in a match."""
    bare_names: tuple[str, ...]
    """The names without the suffixes that tell equal ones apart."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(bot.name for bot in self.lineup)

    def table(self, positions: Sequence[int]) -> "MatchSpec":
        """The match among these of the bots. A position may come several times."""
        bots, given = self.template.lineup, self.template.parameters
        parameters = {new: given[at] for new, at in enumerate(positions) if at in given}
        block = replace(self.template, lineup=tuple(bots[at] for at in positions), parameters=parameters)
        lineup, bare = zip(*((self.lineup[at], self.bare_names[at]) for at in positions), strict=True)
        return replace(self, lineup=lineup, template=block, bare_names=bare)


def match_spec(
    bots: Sequence[str],
    ladder_path: Path | None,
    *,
    rules: str | None,
    limits: str | None,
    seed: str | None,
    sandbox: AskedSandbox | None,
    remote: bool = False,
    people: int = 0,
    seats: int | None = None,
    parameters: Parameters | None = None,
    notify: Notify,
) -> MatchSpec:
    """One `BOT` for each seat but those of `people`. Without a ladder the settings are the defaults.

    With `seats` there may be any number of bots, and `MatchSpec.table` seats some of them.
    A ladder's seed is never taken: it is a secret, and the seed of a match is printed.
    `parameters` are the first bot's.
    """
    ladder = ladder_or_defaults(ladder_path)
    seats = seats or len(bots) + people
    if not 2 <= seats <= 10:
        raise InputError(
            f"a match has 2 to 10 bots, not {len(bots)}. Name one for each seat.",
            advice="For example: arena match my_bot random",
        )
    settings = settings_with(ladder, seats, rules, limits)
    seed = secrets.token_hex(16) if seed is None else _checked(seed)
    found = {argument: look_up(argument, ladder) for argument in dict.fromkeys(bots)}
    seated = [found[argument] for argument in bots]
    names = distinct([bot.name for bot in seated])
    packages = {name: bot.package for name, bot in zip(names, seated, strict=True)}
    kind = SandboxChoice(sandbox or ladder.sandbox, notify, remote=remote).kind_for(packages)
    block = Block(tuple(packages.values()), settings, kind, seed, "", (), ladder.containers)
    return MatchSpec(
        tuple(Version(name, bot.version or 1) for name, bot in zip(names, seated, strict=True)),
        replace(block, parameters={0: parameters}) if parameters else block,
        ladder.stages[0].games,
        tuple(bot.name for bot in seated),
    )


def ladder_or_defaults(ladder_path: Path | None) -> LadderConfig:
    """With no file it has the defaults, and still knows the stored bots of a ladder that is here."""
    return load_ladder(ladder_path) if ladder_path else LadderConfig(_NEARBY_LADDER)


def settings_with(ladder: LadderConfig, seats: int, rules: str | None, limits: str | None) -> Settings:
    """The ladder's, with other rules and limits where those are given."""
    settings = replace(ladder.settings, seats=seats)
    try:
        settings = settings if rules is None else replace(settings, rules=parse_rules(rules))
        if limits is not None:
            settings = replace(settings, limits=parse_limits(limits, settings.limits))
    except InputError as error:
        raise BadArgument(str(error)) from None
    check_seats(settings.rules, seats)
    return settings


def distinct(names: Sequence[str]) -> list[str]:
    """Equal names get suffixes.

    >>> distinct(["random", "tactician", "random"])
    ['random-1', 'tactician', 'random-2']
    """
    uses = Counter(names)
    result: list[str] = []
    for name in names:
        suffixed = (f"{name}-{number}" for number in count(1))
        free = (each for each in suffixed if each not in uses and each not in result)
        result.append(name if uses[name] == 1 else next(free))
    return result


def _checked(seed: str) -> str:
    if not 0 < len(seed.strip()) <= MAX_SEED_LENGTH:
        raise BadArgument(f"seed must be 1 to {MAX_SEED_LENGTH} characters, such as 7.")
    return seed.strip()

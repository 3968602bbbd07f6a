"""The ladder for practice. It is written afresh from chosen values, so nothing else of the file can leak."""

import re
from dataclasses import asdict
from typing import Any

import yaml

from arena.bots.examples import example_bots
from arena.bots.sources import locate
from arena.config.bots import ListedBot
from arena.config.ladder import LadderConfig
from arena.config.marks import Criterion
from arena.config.terms import show_limits
from arena_sdk.engine import PRESETS, Rules

_HEADING = """\
# For practice on your own computer. It has the real rules, seats, limits and penalties, but other deals.
# With `sandbox: process`, bots need no Docker and can use all your files. Run only bots that you trust.
"""
# No user, password or query, and no part of the path that is long enough to be a token.
_OPEN_INDEX = re.compile(r"https?://[\w.-]+(:\d+)?(/[\w.+-]{0,15})*", re.ASCII)


def practice_ladder(ladder: LadderConfig) -> str:
    """With no seed, each copy makes its own. Whatever the real format, a lone entrant needs a gauntlet."""
    opponents, settings = _opponents(ladder), ladder.settings
    against = [name if name == bot else {"name": name, "bot": bot} for name, bot in opponents.items()]
    keys = {
        "name": ladder.name,
        "format": {"kind": "gauntlet", "against": against},
        "games": ladder.stages[0].games,
        "anchor": next(
            (name for name in opponents if name.casefold() == (ladder.anchor or "").casefold()), None
        ),
        "marks": [_criterion(each) for each in ladder.marks if not each.against or each.against in opponents],
        "rules": _rules(settings.rules),
        "seats": settings.seats,
        "limits": {
            key: int(text) if text.isdigit() else text for key, text in show_limits(settings.limits).items()
        },
        "penalties": asdict(settings.penalties),
        "sandbox": "process",
        "package_index": _open_index(ladder),
    }
    given = {key: value for key, value in keys.items() if value}
    return _HEADING + yaml.safe_dump(given, sort_keys=False, allow_unicode=True, width=1000)


def left_out(ladder: LadderConfig) -> list[str]:
    """What practice lacks, in words that name nothing private."""
    opponents, lacks = _examples(ladder), []
    if any(each.name not in opponents for each in ladder.stages[0].against):
        lacks.append("the organiser's own opponents" + ", and any marks against them" * bool(ladder.marks))
    if ladder.containers.package_index and not _open_index(ladder):
        lacks.append("the organiser's package index, whose address may be private")
    return lacks


def _opponents(ladder: LadderConfig) -> dict[str, str]:
    if ladder.stages[0].against:
        examples = _examples(ladder)
    else:  # A listed bot's name may be an entrant's.
        listed = (_example(bot, ladder) for bot in ladder.bots if isinstance(bot, ListedBot))
        examples = {example: example for example in listed if example}
    taken = {each.name.casefold() for each in ladder.stages[0].against}
    return examples or {"example" if "random" in taken else "random": "random"}


def _examples(ladder: LadderConfig) -> dict[str, str]:
    """The gauntlet's opponents that are example bots, by their names. `bots` has the last word on a name."""
    listed = {bot.name.casefold(): bot for bot in ladder.bots if isinstance(bot, ListedBot)}
    found = {each.name: _example(listed[each.name.casefold()], ladder) for each in ladder.stages[0].against}
    return {name: example for name, example in found.items() if example}


def _example(listed: ListedBot, ladder: LadderConfig) -> str | None:
    name = listed.bot.strip().lower()
    example = example_bots().get(name)
    return name if example and locate(listed.bot, ladder.path.parent) == example else None


def _criterion(criterion: Criterion) -> dict[str, Any]:
    points = int(criterion.points) if criterion.points % 1 == 0 else criterion.points
    if not criterion.against:
        return {"points": points}
    return {"against": criterion.against, "win_rate": f"{criterion.win_rate * 100:g}%", "points": points}


def _rules(rules: Rules) -> str | dict[str, Any]:
    return next((name for name in PRESETS if Rules.preset(name) == rules), None) or rules.changes()


def _open_index(ladder: LadderConfig) -> str | None:
    index = ladder.containers.package_index
    return index if index and _OPEN_INDEX.fullmatch(index) else None

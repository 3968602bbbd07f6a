"""The formats' groups and brackets: under other names, and as JSON."""

from collections.abc import Callable
from dataclasses import replace

from arena.formats.types import GroupResults, Pairing, Round, StageResults
from arena.record.identity import Version
from arena.report.figures import Json


def with_names(
    stage: StageResults, bot: Callable[[Version], Version], text: Callable[[str], str] = str
) -> StageResults:
    """With `bot` applied to each bot, and `text` to each detail and remark."""

    def pairing(each: Pairing) -> Pairing:
        bots, through = tuple(map(bot, each.bots)), tuple(map(bot, each.through))
        return replace(each, bots=bots, through=through, remark=text(each.remark))

    def round_(each: Round) -> Round:
        return replace(each, pairings=tuple(map(pairing, each.pairings)), byes=tuple(map(bot, each.byes)))

    def group(each: GroupResults) -> GroupResults:
        places = tuple(replace(place, bot=bot(place.bot), detail=text(place.detail)) for place in each.places)
        return replace(each, places=places, rounds=tuple(map(round_, each.rounds)))

    return replace(stage, groups=tuple(map(group, stage.groups)))


def stage_json(stage: StageResults) -> Json:
    groups = [_group(group) for group in stage.groups]
    return {"name": stage.name, "format": stage.kind, "finished": stage.finished, "groups": groups}


def _group(group: GroupResults) -> Json:
    places = [
        {"bot": place.bot.name, "version": place.bot.number, "rank": place.rank}
        | {"detail": place.detail, "advanced": place.advanced}
        for place in group.places
    ]
    return {"name": group.name, "places": places, "rounds": [_round(each) for each in group.rounds]}


def _round(played: Round) -> Json:
    tables = [_pairing(pairing) for pairing in played.pairings]
    return {"name": played.name, "matches": tables, "byes": [bot.name for bot in played.byes]}


def _pairing(pairing: Pairing) -> Json:
    return {
        "bots": [bot.name for bot in pairing.bots],
        "wins": list(pairing.wins),
        "games": pairing.games,
        "decided": pairing.decided,
        "through": [bot.name for bot in pairing.through],
        "within_noise": pairing.within_noise,
        "remark": pairing.remark,
    }

"""The JSON form of the formats' groups and brackets."""

from arena.formats.types import GroupResults, Pairing, Round, StageResults
from arena.report.figures import Json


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

"""The parameters of a search for games."""

import re

from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException

from arena.report.games import GameFilter

MOST_PAGES = 10**9
_SWITCHES = {"1": True, "true": True, "0": False, "false": False, "": False}


def game_filter(query: QueryParams) -> GameFilter:
    bot, against = (query.get(name, "").strip() or None for name in ("bot", "against"))
    wanted = GameFilter(bot, against, lost=_switch(query, "lost"), fault=_switch(query, "fault"))
    if wanted.lost and not wanted.bot:
        raise HTTPException(400, "to list lost games, choose the bot that lost them.")
    return wanted


def whole_number(query: QueryParams, name: str, default: int, most: int = MOST_PAGES) -> int:
    text = query.get(name, "").strip() or str(default)
    if not re.fullmatch("[0-9]{1,10}", text) or not 1 <= int(text) <= most:
        raise HTTPException(400, f'"{name}" must be a whole number from 1 to {most:,}.')
    return int(text)


def _switch(query: QueryParams, name: str) -> bool:
    try:
        return _SWITCHES[query.get(name, "").strip().lower()]
    except KeyError:
        raise HTTPException(400, f'"{name}" must be 1 or 0.') from None

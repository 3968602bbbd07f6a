"""Finds a bot by its name: its seat in a game, and its files."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from arena.bots.examples import example_bots
from arena.config.bots import ListedBot
from arena.config.ladder import load_ladder
from arena.errors import InputError
from arena.record.replay import Replay
from arena.text import folded


def seat_of(bot: str, game: Replay, names: Sequence[str]) -> int:
    """`names` tell the seats apart. The bare name will do as well, with or without its version."""
    versions = [f"{name}@{version}" for name, version in zip(game["seats"], game["versions"], strict=True)]
    for spellings in (names, game["seats"], versions):
        seats = [seat for seat, name in enumerate(spellings) if folded(name) == folded(bot)]
        if len(seats) == 1:
            return seats[0]
    raise InputError(f'"{bot}" does not name one seat of this game. Give --as one of: {", ".join(names)}')


def likely_source(name: str, ladder: Path) -> str:
    """Where its author is likely to be editing it. A game keeps only the name."""
    places = []
    with suppress(InputError):
        listed = [bot for bot in load_ladder(ladder).bots if isinstance(bot, ListedBot) and bot.name == name]
        places += [os.path.normpath(ladder.parent / bot.bot) for bot in listed]
    # A match adds a number to equal names, and a version to a stored bot's.
    for stem in (name, re.sub(r"(@\d+)?(-\d+)?$", "", name)):
        places += [stem, f"{stem}.py"]
    found = (place for place in places if place in example_bots() or os.path.exists(place))  # noqa: PTH110
    return next(found, name)

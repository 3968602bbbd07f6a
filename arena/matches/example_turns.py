"""Keeps a game that `compare` or `review` points to, since they have no store. It goes in the cache."""

import json
import os

from arena.record.game import Record
from arena.record.replay import Origin, replay_json
from arena.sandbox.disk import cache_folder, content_key, trim
from arena.system import shell

_MOST_BYTES = 20 * 2**20
"""For all the games kept: about two thousand. The oldest go first."""


def command_to_open(record: Record, origin: Origin, seat: int, turn: int) -> str | None:
    """Keeps the game, and returns the command that shows one turn, from 1. None if it cannot be kept.

    No other seat may have that bot's name.
    """
    replay, folder = replay_json(record, origin, private=True), cache_folder() / "games"
    file = folder / f"{content_key(replay | {'timings': None})[:10]}.json"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        trim(folder, _MOST_BYTES)
        file.write_text(json.dumps(replay) + "\n", encoding="utf-8")
    except OSError:
        return None
    return shell.join(
        ["arena", "replay", os.fspath(file), "--as", replay["seats"][seat], "--turn", str(turn)]
    )

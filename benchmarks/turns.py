"""Turns a second that `turns` reads from replays, beside those that `play_games` makes for `random`."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

from arena import api
from arena_sdk import Move, Rules, Turn
from arena_sdk.learn import turns
from arena_sdk.testing import load_bot, play_games
from benchmarks._figures import Rate, in_turn, show_ratio

GAMES = 2000
TABLES = [
    *(
        (preset, 2)
        for preset in ("official", "sinhala", "armenian", "party", "batman", "barbie", "spider-man")
    ),
    ("official", 4),
    ("official", 10),
]
"""The other presets differ from `official` only in their theme."""


def replays_of(rules: Rules, seats: int, games: int) -> list[Any]:
    with TemporaryDirectory() as folder:
        file = Path(folder, "games.jsonl")
        api.match(["random"] * seats, games=games, rules=rules, seed=1, sandbox="process", replays=file)
        return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def turns_played(rules: Rules, seats: int, games: int) -> int:
    """Counted in a run of its own, so that counting does not slow the timed one."""
    asked = 0

    class Counting(load_bot("random")):  # type: ignore[misc]
        def play(self, turn: Turn) -> Move:
            nonlocal asked
            asked += 1
            return super().play(turn)  # type: ignore[no-any-return]

    play_games([Counting] * seats, games, rules=rules)
    return asked


def playing(rules: Rules, seats: int, games: int, asked: int) -> Rate:
    start = process_time()
    play_games(["random"] * seats, games, rules=rules)
    seconds = process_time() - start
    return Rate(games / seconds, asked / seconds)


def reading(replays: Sequence[Any], seat: int | None) -> Rate:
    start = process_time()
    read = sum(len(turns(replay, seat)) for replay in replays)
    seconds = process_time() - start
    return Rate(len(replays) / seconds, read / seconds)


def main() -> None:
    for preset, seats in TABLES:
        rules = Rules.preset(preset)
        games = GAMES // 10 if rules.target else GAMES
        replays = replays_of(rules, seats, games)
        print(f" {preset}, {seats} seats")
        played, every, one = in_turn(
            {
                "play_games": partial(playing, rules, seats, games, turns_played(rules, seats, games)),
                "turns, all seats": partial(reading, replays, None),
                "turns, seat 0": partial(reading, replays, 0),
            }
        )
        show_ratio("all seats", every, played, "decisions", aim=0.5)
        show_ratio("seat 0 alone", one, played, "decisions")
        show_ratio("seat 0 alone", one, played, "games")

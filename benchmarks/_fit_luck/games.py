"""Plays the games that the network is fitted to, and describes their draws."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.luck.draws import Positions, batches_of_draws
from arena.luck.features import Described
from arena.luck.network2 import STAGES, by_stage
from arena_sdk.engine import Rules, log
from arena_sdk.fast import State, deals, step
from arena_sdk.fast.compiler import Array
from arena_sdk.fast.numbers import COLOR_OF, DRAWN, NOBODY
from arena_sdk.fast.state import after
from benchmarks._fit_luck import compiled
from benchmarks._fit_luck.bots import PLAYER, RANDOM, STRATEGIST, TACTICIAN, TIPS, choose

BOTS = {
    (TACTICIAN, False): 0.27,
    (STRATEGIST, False): 0.47,
    (TACTICIAN, True): 0.07,
    (STRATEGIST, True): 0.12,
    (RANDOM, False): 0.07,
}
"""The share of each bot, as it is or as a variant. Close contests between sound bots matter most."""
MIXED_TABLES = 0.3
"""At the other tables, all seats have the same kind of bot."""
_EVENTS_A_GAME = 600
"""Several times the mean."""


class Stage(NamedTuple):
    draws: Described
    game: Positions


class Games(NamedTuple):
    deal: Stage
    play: Stage
    won: NDArray[np.float32]
    """By seat and game."""


def play_games(count: int, rules: Rules, seats: int, rng: np.random.Generator) -> Games:
    states = deals(count, rules, seats, seed=int(rng.integers(1 << 62)))
    events, ends = logs_of(states, _players(count, seats, rng))
    parts: dict[str, list[Stage]] = {stage: [] for stage in STAGES}
    for batch in batches_of_draws(events, rules, seats):
        for stage, draws in by_stage(batch, rules):
            parts[stage].append(Stage(STAGES[stage](draws, rules), ends.searchsorted(draws.at, side="right")))
    first = states["places"][:, :seats].T == 1
    return Games(
        _joined(parts["deal"]), _joined(parts["play"]), (first / first.sum(axis=0)).astype(np.float32)
    )


def logs_of(states: Array, players: Array) -> tuple[NDArray[np.uint32], Positions]:
    """Plays each game to its end. Returns all their events, and where each game's events end."""
    events, ends = np.empty(_EVENTS_A_GAME * (len(states) + 50), np.uint32), np.empty(len(states), np.intp)
    _play_all(states, players, events, ends)
    return events[: ends[-1]], ends


def _players(count: int, seats: int, rng: np.random.Generator) -> Array:
    kinds = np.array(list(BOTS))[rng.choice(len(BOTS), (count, seats), p=list(BOTS.values()))]
    bot, varied = np.where(rng.random((count, 1, 1)) < MIXED_TABLES, kinds, kinds[:, :1]).transpose(2, 0, 1)
    players = np.zeros((count, seats), PLAYER)
    players["bot"] = bot
    players["noise"] = varied * rng.choice([1, 3, 6, 12], bot.shape)
    players["challenges"] = np.where(varied, rng.choice([-1, 0, 0, 50, 100], bot.shape), -1)
    players["tips"] = np.where(varied[..., None], rng.choice([0, 0.5, 1, 1, 1.5], (*bot.shape, TIPS)), 1)
    return players


def _joined(parts: list[Stage]) -> Stage:
    draws = zip(*(part.draws for part in parts), strict=True)
    game = np.concatenate([part.game for part in parts])
    return Stage(Described(*(np.concatenate(arrays, axis=-1) for arrays in draws)), game)


@compiled
def _watch(s: State, lacks: Array, color: int, drawn: bool) -> None:
    """Notes the colours that seats have lacked, from a step that began on `color`."""
    for event in s.log[: s.log_size]:
        kind, seat = event & 0xFF, event >> 8 & 0xFF
        if kind == log.DRAW:
            lacks[seat] |= 1 << color
        elif kind == log.TAKE:
            lacks[seat] = 0
        elif kind == log.PLAY and not drawn:
            lacks[seat] &= ~(1 << COLOR_OF[(event >> 16 & 0xFF) - 1])


@compiled
def _play_all(
    states: Array,
    players: Array,
    events: Array,
    ends: Array,
) -> None:
    end = 0
    for game in range(len(states)):
        s, color = states[game], 0
        lacks = np.zeros(s.seats, np.int64)
        while True:
            if end + s.log_size > len(events):
                raise ValueError("the games have more events than there is room for")
            for event in s.log[: s.log_size]:
                events[end] = event
                end += 1
            if s.to_move == NOBODY:
                break
            me = players[game, s.to_move]
            me.next_lacks, me.trusts = lacks[after(s, s.to_move)], lacks[s.player] >> color & 1
            color, drawn = s.color, s.decision == DRAWN
            step(s, choose(s, me))
            _watch(s, lacks, color, drawn)
        ends[game] = end

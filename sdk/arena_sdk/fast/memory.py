"""Follows a game's events, as `learn.observer` and `learn.history` do."""

from typing import Annotated, Protocol

import numpy as np

from arena_sdk.engine import MAX_SEATS, log
from arena_sdk.fast.compiler import Array, inlined, inner, record_type
from arena_sdk.fast.numbers import COLOR_OF, FACES, NO_COLOR, RANK_OF, RANKS, WILD
from arena_sdk.fast.state import State
from arena_sdk.learn.layout import HABITS, MOVES_KEPT

_DRAWS, _PLAYS, _WILDS, _CHALLENGES, _ACCEPTS, _BLUFFS = range(len(HABITS))
HABIT_COUNT = len(HABITS)
KINDS = 4 + RANKS
"""A card is of two kinds: its colour, and its rank."""
ANY = 255
DREW = RANKS + 2
"""In place of the rank, in a move that is a draw."""


class Memory(Protocol):
    version: int
    top: int
    color: int
    color_before: int
    move_count: int
    lacks: Annotated[Array, np.int8, MAX_SEATS]
    """By seat, a set of colours."""
    viewers: Annotated[Array, np.int16, MAX_SEATS]
    """By seat, the set of seats that have seen its hand."""
    discards: Annotated[Array, np.int8, FACES]
    moves: Annotated[Array, np.int8, (MOVES_KEPT, 3)]
    """A ring of the latest: the seat, the colour and the rank."""
    habits: Annotated[Array, np.int16, (MAX_SEATS, HABIT_COUNT)]
    may_hold: Annotated[Array, np.int16, (MAX_SEATS, KINDS)]
    known: Annotated[Array, np.int8, (MAX_SEATS, MAX_SEATS, FACES)]
    """By holder and viewer."""


MEMORY = record_type(Memory)


@inner
def _forget_discards(m: Memory) -> None:
    for face in range(FACES):
        m.discards[face] = 0


@inner
def _new_round(m: Memory, seats: int) -> None:
    m.color_before, m.move_count = NO_COLOR, 0
    _forget_discards(m)
    for seat in range(seats):
        m.lacks[seat] = m.viewers[seat] = 0
        for habit in range(HABIT_COUNT):
            m.habits[seat, habit] = 0
        for kind in range(KINDS):
            m.may_hold[seat, kind] = ANY


@inlined
def _play(m: Memory, seats: int, seat: int, face: int, color: int) -> None:
    m.discards[m.top] += 1
    m.top, m.color, m.color_before = face, color, m.color
    m.lacks[seat] &= ~(1 << color)
    if m.viewers[seat]:
        for viewer in range(seats):
            m.known[seat, viewer, face] = max(0, m.known[seat, viewer, face] - 1)


@inner
def _rarer_event(m: Memory, seats: int, kind: int, seat: int, value: int, extra: int) -> None:
    if kind == log.ROUND:
        _new_round(m, seats)
    elif kind == log.FLIP:
        m.top, m.color = value - 1, COLOR_OF[value - 1]
    elif kind == log.COLOR:
        m.color = value - 1
    elif kind == log.CHALLENGE:
        m.viewers[value] |= 1 << seat
        for face in range(FACES):
            m.known[value, seat, face] = 0
    elif kind == log.SEE:
        m.known[extra, seat, value - 1] += 1
    elif kind == log.HAND:
        m.viewers[seat] = m.lacks[seat] = 0
    elif kind == log.REFILL:
        _forget_discards(m)


@inner
def _gain(m: Memory, seat: int, cards: int) -> None:
    for kind in range(KINDS):
        m.may_hold[seat, kind] = max(0, min(m.may_hold[seat, kind] + cards, ANY))


@inner
def _count(m: Memory, seat: int, habit: int) -> None:
    m.habits[seat, habit] = min(m.habits[seat, habit] + 1, ANY)


@inner
def _add_move(m: Memory, seat: int, rank: int, habit: int) -> None:
    at = m.move_count % MOVES_KEPT
    m.moves[at, 0], m.moves[at, 1], m.moves[at, 2] = seat, m.color, rank
    m.move_count += 1
    _count(m, seat, habit)


@inner
def _add_play(m: Memory, seat: int) -> None:
    last = (m.move_count - 1) % MOVES_KEPT
    if m.move_count and m.moves[last, 0] == seat and m.moves[last, 2] == DREW:
        _gain(m, seat, -1)
    elif m.top < WILD:
        for kind in (m.color, 4 + RANK_OF[m.top]):
            m.may_hold[seat, kind] = m.may_hold[seat, kind] - 1 if m.may_hold[seat, kind] else ANY
    if m.top < WILD:
        _add_move(m, seat, RANK_OF[m.top], _PLAYS)
    else:
        _add_move(m, seat, RANKS + m.top - WILD, _WILDS)


@inner
def _add_to_history(m: Memory, kind: int, seat: int, value: int, extra: int) -> None:
    if kind == log.PLAY:
        _add_play(m, seat)
    elif kind == log.DRAW:
        _gain(m, seat, 1)
        m.may_hold[seat, m.color] = 0
        if m.top < WILD:
            m.may_hold[seat, 4 + RANK_OF[m.top]] = 0
        _add_move(m, seat, DREW, _DRAWS)
    elif kind == log.TAKE:
        _gain(m, seat, 1)
    elif kind == log.HAND:
        _gain(m, seat, ANY)
    elif kind == log.ACCEPT:
        _count(m, seat, _ACCEPTS)
    elif kind == log.CHALLENGE:
        _count(m, seat, _CHALLENGES)
        if extra:
            _count(m, value, _BLUFFS)


@inner
def watch(m: Memory, s: State) -> None:
    """Take in the last step or deal. No gift is followed, since a `Batch` always calls UNO."""
    for at in range(s.log_size):
        event = s.log[at]
        kind, seat, value, extra = event & 0xFF, event >> 8 & 0xFF, event >> 16 & 0xFF, event >> 24
        if kind == log.PLAY:
            named = extra & log.NAMED
            _play(m, s.seats, seat, value - 1, named - 1 if named else COLOR_OF[value - 1])
        elif kind == log.DRAW:
            m.lacks[seat] |= 1 << m.color
        elif kind == log.TAKE:
            m.lacks[seat] = 0
        elif kind != log.DEAL:
            _rarer_event(m, s.seats, kind, seat, value, extra)
        if m.version > 1:
            _add_to_history(m, kind, seat, value, extra)

"""The compiled loops of `Batch`. Only making one imports them, so a bot does not wait for them."""

from typing import Annotated

import numpy as np

from arena_sdk.fast.choices import is_legal
from arena_sdk.fast.compiler import Array, compiled, inlined, inner
from arena_sdk.fast.flow import step
from arena_sdk.fast.intrinsics import bit_count, lowest_bit
from arena_sdk.fast.memory import HABIT_COUNT, MEMORY, Memory, watch
from arena_sdk.fast.numbers import FACES, NO_COLOR, NOBODY, RANKS
from arena_sdk.fast.rounds import deal
from arena_sdk.fast.state import State, States, after
from arena_sdk.learn.layout import MOVE_PARTS, MOVE_SIZE, MOVES_KEPT, OBSERVATIONS

Memories = Annotated[Array, MEMORY, 1]
Actions = Annotated[Array, np.int64, 1]
Flags = Annotated[Array, np.bool_, 1]
Row = Annotated[Array, np.uint8, 1]
Rows = Annotated[Array, np.uint8, 2]
Rewards = Annotated[Array, np.float32, 2]

_HAND, _TOP, _COLOR, _BEFORE, _DECISION, _OWED, _COUNTS, _, _DISCARDS, _KNOWN, _LACKS = (
    part.start for part in OBSERVATIONS[1].values()
)
_MAY_HOLD, _MAY_HOLD_RANKS, _HABITS, _HISTORY = (
    OBSERVATIONS[2][part].start for part in ("may_hold", "may_hold_ranks", "habits", "history")
)
_MINE, _NEXT, _MOVE_COLOR, _MOVE_RANK, _ = (part.start for part in MOVE_PARTS.values())


@inner
def _write_history(m: Memory, s: State, row: Row) -> None:
    other, following = s.to_move, after(s, s.to_move)
    for rank in range(RANKS):
        row[_MAY_HOLD_RANKS + rank] = min(m.may_hold[following, 4 + rank], s.counts[following])
    for place in range(bit_count(s.playing)):
        for color in range(4):
            row[_MAY_HOLD + 4 * place + color] = min(m.may_hold[other, color], s.counts[other])
        for habit in range(HABIT_COUNT):
            row[_HABITS + HABIT_COUNT * place + habit] = m.habits[other, habit]
        other = after(s, other)
    for age in range(min(m.move_count, MOVES_KEPT)):
        move, at = (m.move_count - 1 - age) % MOVES_KEPT, _HISTORY + age * MOVE_SIZE
        row[at + _MINE], row[at + _NEXT] = m.moves[move, 0] == s.to_move, m.moves[move, 0] == following
        row[at + _MOVE_COLOR + m.moves[move, 1]] = row[at + _MOVE_RANK + m.moves[move, 2]] = 1


@inlined
def write_observation(m: Memory, s: State, row: Row) -> None:
    seat = s.to_move
    other = after(s, seat)
    for face in range(FACES):
        row[_HAND + face] = s.hands[seat, face]
    for face in range(FACES):
        row[_DISCARDS + face] = m.discards[face]
    if m.viewers[other] >> seat & 1:
        for face in range(FACES):
            row[_KNOWN + face] = m.known[other, seat, face]
    row[_TOP + s.top] = row[_DECISION + s.decision] = 1
    row[_COLOR + (s.color & 3)] = s.color != NO_COLOR
    row[_BEFORE + (m.color_before & 3)] = m.color_before != NO_COLOR
    row[_OWED] = min(s.owed, 255)
    for place in range(bit_count(s.playing) - 1):
        row[_COUNTS + place] = s.counts[other]
        for color in range(4):
            row[_LACKS + 4 * place + color] = m.lacks[other] >> color & 1
        other = after(s, other)
    if m.version > 1:
        _write_history(m, s, row)


@inlined
def write_mask(s: State, row: Row) -> None:
    for word in range(3):
        bits = s.allowed[word]
        while bits:
            row[64 * word + lowest_bit(bits)] = 1
            bits &= bits - 1


@inlined
def forced_action(s: State) -> int:
    """-1 if the seat is asked. As in the engine's `Table`, it is also asked for a play that must call UNO."""
    plays, others, last = s.allowed[0], s.allowed[1], s.allowed[2]
    if bit_count(plays) + bit_count(others) + bit_count(last) != 1:
        return -1
    if plays:
        due = s.counts[s.to_move] == 2 and (s.missed_uno_draws > 0 or s.missed_uno_gifts)
        return -1 if due else lowest_bit(plays)
    return 64 + lowest_bit(others) if others else 128 + lowest_bit(last)


@compiled
def first_illegal(states: States, actions: Actions, where: Flags) -> int:
    for game in range(len(states)):
        if where[game] and not is_legal(states[game], actions[game]):
            return game
    return -1


@compiled
def advance(
    states: States,
    memories: Memories,
    actions: Actions,
    where: Flags,
    observations: Rows,
    masks: Rows,
    rewards: Rewards,
    done: Flags,
) -> None:
    """Make each action and the forced moves after it. The last four arrays must be zero for those games.

    An action of -1 stands for the deal that the state has just had.
    """
    for game in range(len(states)):
        if not where[game]:
            continue
        s, m, action = states[game], memories[game], actions[game]
        counted = action < 0  # A game in which nobody had a choice has nothing to teach.
        while True:
            if action >= 0:
                step(s, action)
            watch(m, s)
            action = forced_action(s)
            if s.to_move == NOBODY:
                if not counted and s.winner != NOBODY:
                    for seat in range(s.seats):
                        rewards[game, seat] = 1 if seat == s.winner else -1 / (s.seats - 1)
                done[game] |= not counted
                counted = True
                deal(s)
            elif action < 0:
                break
        write_observation(m, s, observations[game])
        write_mask(s, masks[game])

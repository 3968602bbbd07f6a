"""A round in progress as one numpy record, and the moving of cards and seats."""

from typing import Annotated, Protocol

import numpy as np

from arena_sdk.engine import MAX_SEATS, log
from arena_sdk.fast.compiler import Array, compiled, inlined, inner, record_type
from arena_sdk.fast.intrinsics import copy_record
from arena_sdk.fast.numbers import FACES

MAX_CARDS = 127
"""So that every count of cards fits a signed byte. A deck has 108."""
_MAX_EVENTS = MAX_CARDS + 33  # A step notes each card at most once, besides a penalty of up to 20.

Index = Annotated[int, np.uint32]
"""Numba checks a signed index for counting from the end, which takes time."""


class State(Protocol):
    """The engine's `State`, but a hand is its counts, and a set of faces or seats is a bit mask."""

    seats: int
    to_move: int
    """-1 once the game is over."""
    decision: int
    winner: int
    """-1 until the end, and when first place is shared."""
    top: int
    color: int
    direction: int
    owed: int
    """The cards that the victim of the top card must draw."""
    player: Index
    """Who played the top card."""
    playing: int
    """The seats still in the round."""
    queue: int
    """The seats still to be asked for a gift, or to jump in."""
    out: int
    """How many seats have gone out."""
    turns: int
    idle: int
    """Turns in a row in which no card was played or drawn."""
    drawn: Index
    """The face that was drawn last."""
    pile_size: int
    discards_size: int
    log_size: Index
    random: Annotated[np.uint64, np.uint64]
    allowed: Annotated[Array, np.int64, 3]
    """One bit for each legal action. All plays lie in the first word."""

    hand_size: int
    missed_uno_draws: int
    max_turns: int
    cut: bool
    challenges: bool
    strict: bool
    draw_any_time: bool
    draw_until_playable: bool
    may_play_drawn: bool
    may_keep_drawn: bool
    missed_uno_gifts: bool
    refill_shuffles: bool
    play_on: bool
    stack_same: bool
    stack_any: bool
    seven_zero: bool
    jump_in: bool

    calls_uno: bool
    """Whether `step` calls UNO when it is due."""
    bluff: bool
    held: Annotated[Array, np.int64, MAX_SEATS]
    """By seat, the set of faces in its hand."""
    counts: Annotated[Array, np.int8, MAX_SEATS]
    places: Annotated[Array, np.int8, MAX_SEATS]
    """0 for a seat that has none yet."""
    neighbours: Annotated[Array, np.uint8, (2, MAX_SEATS)]
    """By seat, the nearest one in play below it, and above it."""
    shown: Annotated[Array, np.int8, FACES]
    """The hand that a challenger of the top card would see."""
    actions: Annotated[Array, np.int16, FACES + 8]
    """Where `legal` writes its answer."""
    pile: Annotated[Array, np.int8, MAX_CARDS]
    """The next card to be drawn is last."""
    discards: Annotated[Array, np.int8, MAX_CARDS]
    """Those under the top card, oldest first."""
    hands: Annotated[Array, np.int8, (MAX_SEATS, FACES)]
    """By seat and face, how many."""
    log: Annotated[Array, np.int32, _MAX_EVENTS]
    """The events of the last step or deal, as the engine packs them. No score is noted."""


STATE = record_type(State)
States = Annotated[Array, STATE, 1]

_STEP, _MIX, _MIX_AGAIN = np.array([0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB], np.uint64)


@inner
def uniform(s: State, limit: int) -> int:
    """SplitMix64."""
    bits = s.random = s.random + _STEP
    bits = (bits ^ bits >> 30) * _MIX
    bits = (bits ^ bits >> 27) * _MIX_AGAIN
    return int(np.int64(bits >> 32)) * limit >> 32


@compiled
def below(s: State, limit: int) -> int:
    """A random whole number from 0 to `limit` - 1, from the state's own generator."""
    if not 0 < limit < 2**31:
        raise ValueError("the limit of `below` must be from 1 to 2**31 - 1")
    return uniform(s, limit)


@compiled
def copy(source: State, target: State) -> None:
    """Make `target` the same game as `source`, with the same cards and random numbers to come."""
    copy_record(source, target)


@inner
def note(s: State, kind: int, seat: int, value: int, extra: int) -> None:
    s.log[s.log_size] = kind | seat << 8 | value << 16 | extra << 24
    s.log_size += 1


@inner
def after(s: State, seat: int) -> int:
    """The next seat in play, also after one that has left."""
    return int(np.int64(s.neighbours[s.direction + 1 >> 1, seat]))


@inner
def leave(s: State, seat: int) -> None:
    s.playing ^= 1 << seat
    for way in range(2):
        for other in range(s.seats):
            if s.neighbours[way, other] == seat:
                s.neighbours[way, other] = s.neighbours[way, seat]


@inner
def gain(s: State, seat: int, face: int) -> None:
    s.hands[seat, face] += 1
    s.held[seat] |= 1 << face
    s.counts[seat] += 1


@inner
def lose(s: State, seat: int, face: int) -> None:
    s.hands[seat, face] -= 1
    s.held[seat] ^= (s.hands[seat, face] == 0) << face
    s.counts[seat] -= 1


@inner
def shuffle_pile(s: State) -> None:
    for place in range(1, s.pile_size):
        other = uniform(s, place + 1)
        s.pile[place], s.pile[other] = s.pile[other], s.pile[place]


@inner
def _refill(s: State) -> None:
    s.pile_size, s.discards_size = s.discards_size, 0
    for place in range(s.pile_size):
        s.pile[place] = s.discards[s.pile_size - 1 - place]
    if s.refill_shuffles:
        shuffle_pile(s)
    note(s, log.REFILL, 0, s.pile_size, 0)


@inlined
def can_draw(s: State) -> bool:
    """If the draw pile is empty, it first makes a new one of the discards."""
    if not s.pile_size and s.discards_size:
        _refill(s)
    return s.pile_size > 0


@inlined
def draw_card(s: State, seat: int, kind: int, reason: int) -> None:
    s.pile_size -= 1
    s.drawn = s.pile[s.pile_size]
    s.idle = 0
    gain(s, seat, s.drawn)
    note(s, kind, seat, s.drawn + 1, reason)


@inner
def take(s: State, seat: int, count: int, reason: int) -> None:
    """Make `seat` draw as a penalty. If the cards run out, it owes no more."""
    while count and can_draw(s):
        draw_card(s, seat, log.TAKE, reason)
        count -= 1

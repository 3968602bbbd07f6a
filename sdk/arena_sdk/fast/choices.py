"""Which actions are legal, and the asking of each decision."""

from arena_sdk.fast.compiler import Array, compiled, inlined, inner
from arena_sdk.fast.intrinsics import bit_count, lowest_bit
from arena_sdk.fast.numbers import (
    ACCEPT,
    ANSWER,
    CHALLENGE,
    COLOR,
    COLORED,
    DRAW,
    DRAW_TWO,
    DRAWN,
    GIFT,
    GIVE,
    JUMP_IN,
    NAME_COLOR,
    OF_COLOR,
    OF_RANK,
    PASS,
    PLAY_WILD,
    SWAP,
    TARGET,
    TURN,
    WILD,
    WILD_FOUR,
    WILDS,
)
from arena_sdk.fast.state import State

_DRAW, _PASS, _CHALLENGE, _ACCEPT = (1 << action - 64 for action in (DRAW, PASS, CHALLENGE, ACCEPT))
"""Their bits in the second word of `allowed`."""
PASSIVE = _DRAW | _PASS | _ACCEPT


@inlined
def fitting(s: State, seat: int) -> int:
    """The faces in its hand that `seat` may play on a turn."""
    faces: int = s.held[seat] & (OF_COLOR[s.color] | OF_RANK[s.top] | WILDS)
    return faces & ~(1 << WILD_FOUR) if s.strict and s.held[seat] & OF_COLOR[s.color] else faces


@inner
def _ask(s: State, seat: int, decision: int, faces: int, others: int) -> None:
    """A wild card among `faces` is four actions, one for each colour."""
    s.to_move, s.decision = seat, decision
    wilds = (faces >> WILD & 1) * 0x0F | (faces >> WILD_FOUR & 1) * 0xF0
    s.allowed[0], s.allowed[1], s.allowed[2] = faces & COLORED | wilds << PLAY_WILD, others, 0


@inlined
def ask_turn(s: State, seat: int) -> None:
    faces = fitting(s, seat)
    _ask(s, seat, TURN, faces, _DRAW if s.draw_any_time or not faces & COLORED else 0)


@inner
def ask_drawn(s: State) -> None:
    _ask(s, s.to_move, DRAWN, 1 << s.drawn, _PASS if s.may_keep_drawn else 0)


@inner
def ask_answer(s: State, seat: int) -> None:
    stacks = OF_RANK[DRAW_TWO] | 1 << WILD_FOUR if s.stack_any else OF_RANK[s.top] if s.stack_same else 0
    challenge = _CHALLENGE if s.top == WILD_FOUR and s.challenges else 0
    _ask(s, seat, ANSWER, stacks & fitting(s, seat), challenge | _ACCEPT)


@inner
def ask_color(s: State, seat: int) -> None:
    _ask(s, seat, COLOR, 0, 0xF << NAME_COLOR - 64)


@inner
def ask_gift(s: State, seat: int) -> None:
    _ask(s, seat, GIFT, 0, s.held[seat] << GIVE - 64)
    s.allowed[2] = s.held[seat] >> 128 - GIVE


@inner
def ask_jump_in(s: State, seat: int) -> None:
    _ask(s, seat, JUMP_IN, 1 << s.top, _PASS)


@inner
def ask_swap(s: State, seat: int) -> None:
    _ask(s, seat, SWAP, 0, 0)
    s.allowed[2] = (1 << bit_count(s.playing) - 1) - 1 << TARGET - 128


@inner
def is_legal(s: State, action: int) -> bool:
    return 0 <= action < 192 and bool(s.allowed[action >> 6] >> (action & 63) & 1)


@compiled
def legal(s: State) -> Array:
    """The legal actions, ascending. The array is part of the state, so the next call on it overwrites it."""
    count = 0
    for word in range(3):
        bits = s.allowed[word]
        while bits:
            s.actions[count] = 64 * word + lowest_bit(bits)
            bits &= bits - 1
            count += 1
    return s.actions[:count]

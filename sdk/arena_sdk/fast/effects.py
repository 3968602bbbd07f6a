"""What a card does, once it is played and nobody has jumped in.

Each effect returns the seat whose turn is next, or `ASKED` if it has put another question first.
"""

from arena_sdk.engine import log
from arena_sdk.fast.choices import ask_answer, ask_swap
from arena_sdk.fast.compiler import inlined, inner
from arena_sdk.fast.intrinsics import bit_count
from arena_sdk.fast.numbers import DRAW_TWO, FACES, RANK_OF, REVERSE, SKIP, WILD, WILD_FOUR
from arena_sdk.fast.rounds import go_out, lose_turn, reverse
from arena_sdk.fast.state import State, after, note

ASKED = -1


@inlined
def _act(s: State, rank: int) -> int:
    """Apply a Skip, a Reverse or an unanswered draw card."""
    if rank == REVERSE:
        reverse(s, s.player)
        if bit_count(s.playing) > 2 or not s.playing >> s.player & 1:
            return after(s, s.player)
    s.owed += 2 * (rank == DRAW_TWO) + 4 * (rank == WILD_FOUR)
    return lose_turn(s, after(s, s.player), log.FOR_CARD)


@inner
def _exchange(s: State, seat: int, other: int) -> None:
    for face in range(FACES):
        s.hands[seat, face], s.hands[other, face] = s.hands[other, face], s.hands[seat, face]
    s.held[seat], s.held[other] = s.held[other], s.held[seat]
    s.counts[seat], s.counts[other] = s.counts[other], s.counts[seat]


@inner
def _note_hand(s: State, seat: int) -> None:
    for face in range(FACES):
        for _ in range(s.hands[seat, face]):
            note(s, log.HAND, seat, face + 1, 0)


@inner
def _rotate_hands(s: State) -> None:
    note(s, log.ROTATE, s.player, 0, 0)
    first = seat = after(s, s.player)
    for _ in range(bit_count(s.playing) - 1):
        seat = after(s, seat)
        _exchange(s, first, seat)
    for seat in range(s.seats):
        if s.playing >> seat & 1:
            _note_hand(s, after(s, seat))


@inner
def swap_hands(s: State, place: int) -> int:
    """The player of a 7 names its target, by its place from the next seat on."""
    target = after(s, s.player)
    for _ in range(place):
        target = after(s, target)
    note(s, log.SWAP, s.player, target, 0)
    _exchange(s, s.player, target)
    _note_hand(s, s.player)
    _note_hand(s, target)
    return after(s, s.player)


@inlined
def take_effect(s: State) -> int:
    rank = RANK_OF[s.top]
    if rank == 7 and s.seven_zero and s.playing >> s.player & 1:
        ask_swap(s, s.player)
        return ASKED
    if rank == 0 and s.seven_zero:
        _rotate_hands(s)
    if rank < SKIP or rank == WILD:
        return after(s, s.player)
    answerable = s.stack_same or (rank == WILD_FOUR and s.challenges)
    if rank >= DRAW_TWO and answerable and s.turns < s.max_turns:
        s.owed += 2 if rank == DRAW_TWO else 4
        ask_answer(s, after(s, s.player))
        return ASKED
    return _act(s, rank)


@inner
def take_last_effect(s: State) -> int:
    """A last card cannot be answered. Forced draws happen, and so do skips if the others continue."""
    rank, following = RANK_OF[s.top], after(s, s.player)
    if rank != WILD and rank >= (SKIP if s.play_on else DRAW_TWO):
        following = _act(s, rank)
    go_out(s, s.player)
    return following

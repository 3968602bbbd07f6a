"""The start and the end of a round, and places."""

from arena_sdk.engine import log
from arena_sdk.fast.choices import ask_color, ask_turn
from arena_sdk.fast.compiler import compiled, inlined, inner
from arena_sdk.fast.intrinsics import bit_count, lowest_bit
from arena_sdk.fast.numbers import (
    COLOR_OF,
    DECK,
    DRAW_TWO,
    FACES,
    NOBODY,
    POINTS,
    RANK_OF,
    REVERSE,
    SKIP,
    WILD,
    WILD_FOUR,
)
from arena_sdk.fast.state import State, after, draw_card, leave, note, shuffle_pile, take, uniform


@inner
def reverse(s: State, seat: int) -> None:
    s.direction = -s.direction
    note(s, log.REVERSE, seat, 0, 0)


@inlined
def lose_turn(s: State, victim: int, reason: int) -> int:
    """`victim` draws whatever is owed and is skipped. Returns the seat after it."""
    if s.owed:
        take(s, victim, s.owed, reason)
        s.owed = 0
    note(s, log.SKIP, victim, 0, 0)
    return after(s, victim)


@inner
def _turn_first_card(s: State, dealer: int) -> None:
    while s.pile[s.pile_size - 1] == WILD_FOUR:
        shuffle_pile(s)
    s.pile_size -= 1
    s.top = s.pile[s.pile_size]
    s.color = COLOR_OF[s.top]
    note(s, log.FLIP, 0, s.top + 1, 0)
    first, rank = after(s, dealer), RANK_OF[s.top]
    if rank == WILD:
        ask_color(s, first)
        return
    if rank == REVERSE:
        reverse(s, dealer)
        first = dealer
    elif rank >= SKIP:
        s.owed = 2 if rank == DRAW_TWO else 0
        first = lose_turn(s, first, log.FOR_CARD)
    ask_turn(s, first)


@compiled
def deal(s: State) -> None:
    """Begin a new game, with the same rules and seats."""
    if s.seats * s.hand_size > len(DECK) - 5:
        raise ValueError("the deck cannot deal that many cards to each seat")
    s.winner, s.direction, s.playing = NOBODY, 1, (1 << s.seats) - 1
    s.turns = s.idle = s.owed = s.out = s.queue = s.player = s.discards_size = s.log_size = 0
    dealer = uniform(s, s.seats) if s.cut else s.seats - 1  # A cut favours no seat.
    note(s, log.ROUND, dealer, 0, 0)
    s.pile_size = len(DECK)
    for place in range(len(DECK)):
        s.pile[place] = DECK[place]
    shuffle_pile(s)
    for seat in range(s.seats):
        s.neighbours[0, seat], s.neighbours[1, seat] = (
            (seat or s.seats) - 1,
            (seat + 1) * (seat + 1 < s.seats),
        )
    seat = dealer
    for _ in range(s.seats):
        seat = after(s, seat)
        s.held[seat] = s.counts[seat] = s.places[seat] = 0
        for face in range(FACES):
            s.hands[seat, face] = 0
        for _ in range(s.hand_size):
            draw_card(s, seat, log.DEAL, 0)
    _turn_first_card(s, dealer)


@inner
def _points_in_hand(s: State, seat: int) -> int:
    points, faces = 0, s.held[seat]
    while faces:
        points += s.hands[seat, lowest_bit(faces)] * POINTS[lowest_bit(faces)]
        faces &= faces - 1
    return points


@inner
def _end_round(s: State) -> None:
    """Those who went out have their places. The rest follow, by the fewest points in hand."""
    for seat in range(s.seats):
        if s.playing >> seat & 1:
            s.places[seat] = s.out + 1
            for other in range(s.seats):
                if other != seat and s.playing >> other & 1:
                    s.places[seat] += _points_in_hand(s, other) < _points_in_hand(s, seat)
    firsts = 0
    for seat in range(s.seats):
        firsts |= (s.places[seat] == 1) << seat
    s.winner = lowest_bit(firsts) if bit_count(firsts) == 1 else NOBODY
    s.to_move = NOBODY
    s.allowed[0] = s.allowed[1] = s.allowed[2] = 0


@inner
def go_out(s: State, seat: int) -> None:
    """`seat` has no card left."""
    note(s, log.OUT, seat, 0, 0)
    s.out += 1
    s.places[seat] = s.out
    leave(s, seat)


@inner
def is_decided(s: State) -> bool:
    return s.out > 0 and (not s.play_on or bit_count(s.playing) == 1)


@inlined
def next_turn(s: State, seat: int) -> None:
    if not is_decided(s):
        if s.turns < s.max_turns and s.idle < bit_count(s.playing):
            ask_turn(s, seat)
            return
        note(s, log.BLOCKED, 0, 0, 0)
    _end_round(s)

"""Makes a legal move, and carries the game on to its next decision.

As in `effects`, each part returns the seat whose turn is next, or `ASKED`. A play may return `PENDING`.
"""

from arena_sdk.engine import log
from arena_sdk.fast.choices import ask_drawn, ask_gift, ask_jump_in, fitting, is_legal
from arena_sdk.fast.compiler import compiled, inlined, inner
from arena_sdk.fast.effects import ASKED, swap_hands, take_effect, take_last_effect
from arena_sdk.fast.numbers import (
    ACCEPT,
    CHALLENGE,
    COLOR_OF,
    DRAW,
    DRAWN,
    FACES,
    GIVE,
    JUMP_IN,
    NAME_COLOR,
    OF_COLOR,
    PASS,
    PLAY_WILD,
    TARGET,
    WILD,
    WILD_FOUR,
)
from arena_sdk.fast.rounds import go_out, is_decided, lose_turn, next_turn
from arena_sdk.fast.state import State, after, can_draw, draw_card, gain, lose, note, take

PENDING = -2
"""Nobody is left to ask, and the top card has yet to take effect."""


@inlined
def _draw(s: State) -> int:
    seat = s.to_move
    s.turns += 1
    if not (s.pile_size or s.discards_size):
        s.idle += 1
        note(s, log.NOTHING, seat, 0, 0)
    while can_draw(s):
        draw_card(s, seat, log.DRAW, 0)
        fits = fitting(s, seat) >> s.drawn & 1
        if fits and s.may_play_drawn:
            ask_drawn(s)
            return ASKED
        if fits or not s.draw_until_playable:
            break
    return after(s, seat)


@inner
def _next_jumper(s: State) -> int:
    seat = s.player
    while s.queue:
        seat = after(s, seat)
        waiting = s.queue >> seat & 1
        s.queue &= ~(1 << seat)
        if waiting and s.hands[seat, s.top]:
            ask_jump_in(s, seat)
            return ASKED
    return PENDING


@inner
def _next_giver(s: State) -> int:
    """After the last gift, or with none to ask for, it offers a jump-in."""
    if not s.queue:
        s.queue = s.playing if s.jump_in and s.top < WILD and s.turns < s.max_turns else 0
        return _next_jumper(s)
    seat = after(s, s.player)
    while not s.queue >> seat & 1:
        seat = after(s, seat)
    s.queue ^= 1 << seat
    ask_gift(s, seat)
    return ASKED


@inner
def _miss_call(s: State) -> None:
    if s.missed_uno_draws or s.missed_uno_gifts:
        note(s, log.MISSED, s.player, 0, 0)
    take(s, s.player, s.missed_uno_draws, log.FOR_MISSED_UNO)
    s.queue = s.playing ^ 1 << s.player if s.missed_uno_gifts else 0


@inlined
def _play(s: State, action: int) -> int:
    seat = s.player = s.to_move
    face = action if action < PLAY_WILD else WILD + (action - PLAY_WILD >> 2)
    named = 0 if action < PLAY_WILD else 1 + (action - PLAY_WILD & 3)
    lose(s, seat, face)
    if face == WILD_FOUR:
        s.bluff = s.held[seat] & OF_COLOR[s.color] != 0
        for other in range(FACES):
            s.shown[other] = s.hands[seat, other]
    s.discards[s.discards_size] = s.top
    s.discards_size += 1
    s.top, s.color = face, named - 1 if named else COLOR_OF[face]
    s.idle = s.queue = 0
    s.turns += s.decision != DRAWN
    left = s.counts[seat]
    flags = log.JUMPED * (s.decision == JUMP_IN) | log.CALLED * ((left == 1) & s.calls_uno)
    note(s, log.PLAY, seat, face + 1, named | flags)
    if not left:
        return take_last_effect(s)
    if not s.calls_uno and left == 1:
        _miss_call(s)
    return _next_giver(s) if s.queue or s.jump_in else PENDING


@inner
def _give(s: State, face: int) -> int:
    giver = s.to_move
    lose(s, giver, face)
    gain(s, s.player, face)
    note(s, log.GIVE, giver, face + 1, s.player)
    if not s.counts[giver]:
        go_out(s, giver)
    return s.player if is_decided(s) else _next_giver(s)


@inner
def _challenge(s: State) -> int:
    challenger = s.to_move
    note(s, log.CHALLENGE, challenger, s.player, s.bluff)
    for face in range(FACES):
        for _ in range(s.shown[face]):
            note(s, log.SEE, challenger, face + 1, s.player)
    if not s.bluff:
        s.owed += 2
        return lose_turn(s, challenger, log.FOR_CHALLENGE)
    take(s, s.player, s.owed, log.FOR_CHALLENGE)
    s.owed = 0
    return challenger


@inner
def _other_move(s: State, action: int) -> int:
    seat = s.to_move
    if action == PASS:
        note(s, log.PASS, seat, 0, 0)
        return after(s, seat) if s.decision == DRAWN else _next_jumper(s)
    if action == CHALLENGE:
        return _challenge(s)
    if action == ACCEPT:
        note(s, log.ACCEPT, seat, 0, 0)
        return lose_turn(s, seat, log.FOR_CARD)
    if action < GIVE:
        s.color = action - NAME_COLOR
        note(s, log.COLOR, seat, s.color + 1, 0)
        return seat
    return _give(s, action - GIVE) if action < TARGET else swap_hands(s, action - TARGET)


@compiled
def step(s: State, action: int) -> None:
    """Make one of the `legal` actions. Any other raises ValueError, and changes nothing."""
    if not is_legal(s, action):
        raise ValueError("the action is not legal in this state. Choose one of legal(state).")
    s.log_size = 0
    if action < DRAW:
        following = _play(s, action)
    elif action == DRAW:
        following = _draw(s)
    else:
        following = _other_move(s, action)
    if following == PENDING:
        following = take_effect(s)
    if following != ASKED:
        next_turn(s, following)

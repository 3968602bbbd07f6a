"""Makes a legal move, and carries the game on to its next decision."""

from arena_sdk.engine import log, moves
from arena_sdk.engine.cards import BYTE_OF, CARDS, COLOR_OF, WILD, WILD_FOUR, holds_color
from arena_sdk.engine.choices import ask_decision, ask_turn, fits
from arena_sdk.engine.effects import choose_target, take_effect, take_last_effect
from arena_sdk.engine.moves import CALL, DRAW, MAX_SEATS, VERB, color_named, plays_of
from arena_sdk.engine.options import draw_amount
from arena_sdk.engine.rounds import go_out, lose_turn, next_turn
from arena_sdk.engine.state import ANSWER, COLOR, DRAWN, GIFT, JUMP_IN, State


def make_move(s: State, move: int) -> None:
    """`move` is one of `s.legal`, with or without the call of UNO."""
    verb = move & VERB
    if verb < DRAW:
        _play(s, move)
    elif verb == DRAW:
        _draw(s)
    elif s.decision == DRAWN:
        s.note(log.PASS, s.seat)
        next_turn(s, s.after[s.seat])
    elif s.decision == ANSWER:
        _challenge(s) if verb == moves.CHALLENGE else _accept(s)
    elif s.decision == COLOR:
        s.color = move & 0xFF
        s.note(log.COLOR, s.seat, s.color)
        ask_turn(s, s.seat)
    elif s.decision == GIFT:
        _give(s, move & 0xFF)
    elif s.decision == JUMP_IN:
        s.note(log.PASS, s.seat)
        next_jumper(s)
    else:
        choose_target(s, move & ~CALL)


def _draw(s: State) -> None:
    seat, rules = s.seat, s.rules
    s.turns += 1
    if not (s.pile or s.refill()):
        s.idle += 1
        s.note(log.NOTHING, seat)
    while s.pile or s.refill():
        card, s.pile = s.pile[0], s.pile[1:]
        hand = s.hands[seat] = s.hands[seat] + BYTE_OF[card]
        s.log.append(log.DRAW | seat << 8 | card << 16)
        s.idle = 0
        if fits(s, card, hand):
            if rules.play_drawn == "never":
                break
            ask_decision(s, seat, DRAWN)
            return
        if not rules.draw_until_playable:
            break
    next_turn(s, s.after[seat])


def _play(s: State, move: int) -> None:
    seat = s.player = s.seat
    card, color, event = _PLAYS[seat][move]
    hand = s.hands[seat] = s.hands[seat].replace(BYTE_OF[card], b"", 1)
    if card == WILD_FOUR:
        s.bluff = holds_color(hand, s.color)
        s.shown = hand
    s.discards += BYTE_OF[s.top]
    s.top = card
    s.color = color
    s.idle = 0
    if s.decision != DRAWN:
        s.turns += 1
        if s.decision == JUMP_IN:
            event |= log.JUMPED << 24
    left = len(hand)
    s.log.append(event | log.CALLED << 24 if left == 1 and move & CALL else event)
    if not left:
        take_last_effect(s)
    elif left == 1 and not move & CALL:
        _miss_call(s)
    elif s.rules.jump_in:
        _offer_jump_in(s)
    else:
        take_effect(s)


def _plays_by(seat: int) -> dict[int, tuple[int, int, int]]:
    """Each play's card, the current colour after it, and its event."""
    plays = {}
    for move in plays_of(CARDS):
        card, named = move & 0xFF, color_named(move)
        event = log.event(log.PLAY, seat, card, named)
        plays[move] = plays[move | CALL] = (card, named or COLOR_OF[card], event)
    return plays


_PLAYS = [_plays_by(seat) for seat in range(MAX_SEATS)]


def _miss_call(s: State) -> None:
    penalty = s.rules.missed_uno
    if penalty != "none":
        s.note(log.MISSED, s.player)
    s.take(s.player, draw_amount(penalty), log.FOR_MISSED_UNO)
    s.queue = s.others(s.player) if penalty == "gifts" else ()
    next_giver(s)


def next_giver(s: State) -> None:
    if s.queue:
        giver, s.queue = s.queue[0], s.queue[1:]
        ask_decision(s, giver, GIFT)
    else:
        _offer_jump_in(s)


def _give(s: State, card: int) -> None:
    giver = s.seat
    s.hands[giver] = s.hands[giver].replace(BYTE_OF[card], b"", 1)
    s.hands[s.player] += BYTE_OF[card]
    s.note(log.GIVE, giver, card, s.player)
    if s.hands[giver] or go_out(s, giver):
        next_giver(s)


def _offer_jump_in(s: State) -> None:
    allowed = s.rules.jump_in and s.top < WILD and s.turns < s.rules.max_turns
    s.queue = s.around(s.player) if allowed else ()
    next_jumper(s)


def next_jumper(s: State) -> None:
    for position, seat in enumerate(s.queue, 1):
        if s.top in s.hands[seat]:
            s.queue = s.queue[position:]
            ask_decision(s, seat, JUMP_IN)
            return
    s.queue = ()
    take_effect(s)


def _accept(s: State) -> None:
    s.note(log.ACCEPT, s.seat)
    next_turn(s, lose_turn(s, s.seat))


def _challenge(s: State) -> None:
    challenger = s.seat
    s.note(log.CHALLENGE, challenger, s.player, s.bluff)
    s.note_cards(log.SEE, challenger, bytes(sorted(s.shown)), s.player)
    if s.bluff:
        s.take(s.player, s.owed, log.FOR_CHALLENGE)
        s.owed = 0
        next_turn(s, challenger)
    else:
        s.owed += 2
        next_turn(s, lose_turn(s, challenger, log.FOR_CHALLENGE))

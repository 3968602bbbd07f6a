"""What a card does, once it is played and nobody has jumped in."""

from collections.abc import Callable, Mapping

from arena_sdk.engine import log, moves
from arena_sdk.engine.cards import DRAW_TWO, FIRST_EXTRA, RANK_OF, REVERSE, SKIP, WILD, WILD_FOUR
from arena_sdk.engine.choices import ask_decision
from arena_sdk.engine.options import draw_amount
from arena_sdk.engine.rounds import go_out, lose_turn, next_turn, reverse
from arena_sdk.engine.state import ANSWER, ORDER, PEEK, SWAP, State

_DRAWS = {DRAW_TWO: 2, WILD_FOUR: 4}


def take_effect(s: State) -> None:
    rank = RANK_OF[s.top]
    if rank < SKIP and s.rules.seven_zero:
        _seven_zero(s, rank)
    elif rank < SKIP or rank == WILD:
        next_turn(s, s.after[s.player])
    elif rank >= FIRST_EXTRA:
        s.effects = s.rules.extras_by_code[s.top].effects
        _next_effect(s)
    elif rank in _DRAWS and _can_be_answered(s):
        s.owed += _DRAWS[rank]
        ask_decision(s, s.after[s.player], ANSWER)
    else:
        next_turn(s, _act(s, rank))


def take_last_effect(s: State) -> None:
    """A last card cannot be answered. Forced draws happen, and so do skips if the others continue."""
    rank, following = RANK_OF[s.top], s.after[s.player]
    if rank in _DRAWS or (rank in (SKIP, REVERSE) and s.rules.finish == "play_on"):
        following = _act(s, rank)
    elif rank >= FIRST_EXTRA:
        for effect in s.rules.extras_by_code[s.top].effects:
            if (name := effect.split()[0]) in ("next_draws", "others_draw"):
                _EFFECTS[name](s, draw_amount(effect))
    if go_out(s, s.player):
        next_turn(s, following)


def _can_be_answered(s: State) -> bool:
    challenge = s.top == WILD_FOUR and s.rules.wild_four == "challenge"
    return (challenge or s.rules.stacking != "none") and s.turns < s.rules.max_turns


def _act(s: State, rank: int) -> int:
    """Apply a Skip, a Reverse or an unanswered draw card. Returns the seat to move."""
    if rank == REVERSE:
        reverse(s, s.player)
        if len(s.playing) > 2 or s.player not in s.playing:
            return s.after[s.player]
    s.owed += _DRAWS.get(rank, 0)
    return lose_turn(s, s.after[s.player])


def _seven_zero(s: State, number: int) -> None:
    if number == 7 and s.player in s.playing:
        ask_decision(s, s.player, SWAP)
        return
    if number == 0:
        s.note(log.ROTATE, s.player)
        _replace_hands(s, {s.after[seat]: s.hands[seat] for seat in s.playing})
    next_turn(s, s.after[s.player])


def _replace_hands(s: State, hands: Mapping[int, bytes]) -> None:
    for seat, hand in hands.items():
        # Sorted, because the order of a hand would tell its new holder which cards were drawn when.
        s.hands[seat] = bytes(sorted(hand))
        s.note_cards(log.HAND, seat, s.hands[seat])


def _next_effect(s: State) -> None:
    """Go through an extra card's effects, until one needs a decision or none is left."""
    while s.effects:
        name = s.effects[0].split()[0]
        if name in QUESTIONS:
            ask_decision(s, s.player, QUESTIONS[name])
            return
        _EFFECTS[name](s, draw_amount(s.effects[0]))
        s.effects = s.effects[1:]
    following = s.after[s.player]
    if s.skipping:
        s.skipping = False
        following = lose_turn(s, following)
    next_turn(s, following)


def choose_target(s: State, move: int) -> None:
    """The player names a seat for a 7 or an extra card, or passes."""
    seat, target = s.seat, move & 0xFF
    asked, s.effects = s.effects[:1], s.effects[1:]
    if move == moves.PASS:
        s.note(log.PASS, seat)
    elif s.decision == SWAP:
        s.note(log.SWAP, seat, target)
        _replace_hands(s, {seat: s.hands[target], target: s.hands[seat]})
    elif s.decision == ORDER:
        s.note(log.TARGET, seat, target)
        s.take(target, 1, log.FOR_CARD)
        if orders_left := draw_amount(asked[0]) - 1:
            s.effects = (f"order_draw {orders_left}", *s.effects)
    else:
        s.note(log.PEEK, seat, target)
        s.note_cards(log.SEE, seat, bytes(sorted(s.hands[target])), target)
    _next_effect(s)


def _skip(s: State, _: int) -> None:
    s.skipping = True


def _reverse(s: State, _: int) -> None:
    reverse(s, s.player)
    s.skipping |= len(s.playing) == 2


def _next_draws(s: State, count: int) -> None:
    s.take(s.after[s.player], count, log.FOR_CARD)


def _others_draw(s: State, count: int) -> None:
    for seat in s.others(s.player):
        s.take(seat, count, log.FOR_CARD)


def _shuffle_hands(s: State, _: int) -> None:
    s.note(log.MIX, s.player)
    cards, order = s.shuffle(b"".join(s.hands)), s.around(s.player)
    _replace_hands(s, {seat: cards[position :: len(order)] for position, seat in enumerate(order)})


QUESTIONS = {"order_draw": ORDER, "swap_hands": SWAP, "peek": PEEK}
_EFFECTS: Mapping[str, Callable[[State, int], None]] = {
    "skip": _skip,
    "reverse": _reverse,
    "next_draws": _next_draws,
    "others_draw": _others_draw,
    "shuffle_hands": _shuffle_hands,
}

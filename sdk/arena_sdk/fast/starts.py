"""Makes arrays of states: from new deals, or from a `Game`."""

import operator
from hashlib import shake_128
from typing import Any

import numpy as np

from arena_sdk.engine import Game, Rules, RulesError, draw_amount, key_of
from arena_sdk.engine import State as EngineState
from arena_sdk.fast.compiler import Array, compiled
from arena_sdk.fast.numbers import FACES, NO_COLOR, NOBODY
from arena_sdk.fast.rounds import deal
from arena_sdk.fast.state import MAX_CARDS, STATE, States
from arena_sdk.learn.actions import numbering, others_in_order

Seed = int | str | None
MAX_STATES = 2**20
"""In one array, which then takes 2 GiB."""


def deals(count: int, rules: Rules | str = "official", seats: int = 2, *, seed: Seed = None) -> Array:
    """An array of new games, each with its own deal. The same seed gives the same games."""
    rules = rules if isinstance(rules, Rules) else Rules.preset(rules)
    rules.check_seats(operator.index(seats))
    states = repeated(_blank(rules, seats), count, seed)
    _deal_all(states)
    return states


def copies(game: Game, count: int = 1, *, seed: Seed = None) -> Array:
    """An array of states at this position, with its draw pile in order. Each has its own random numbers."""
    if not isinstance(game, Game):
        raise TypeError(f"the simulator starts from a Game, such as Game.new(Rules()), not {game!r:.60}")
    return repeated(converted(game._state), count, seed)


def checked_count(count: int, most: int, what: str) -> int:
    if not 1 <= operator.index(count) <= most:
        raise ValueError(f"the number of {what} must be from 1 to {most:,}, not {count:,}")
    return int(count)


def repeated(state: Array, count: int, seed: Seed) -> Array:
    count = checked_count(count, MAX_STATES, "games")
    states = np.tile(state.view(np.uint8), count).view(STATE)  # As bytes, since numpy copies field by field.
    states["random"] = np.frombuffer(shake_128(key_of(seed)).digest(8 * count), "<u8")
    return states


@compiled
def _deal_all(states: States) -> None:
    for at in range(len(states)):
        deal(states[at])


def _blank(rules: Rules, seats: int) -> Array:
    if rules.extra_cards:
        names = ", ".join(card.name for card in rules.extra_cards)
        raise RulesError(f"the simulator cannot play extra_cards ({names}). Use Game.", ("extra_cards",))
    if rules.target is not None:
        raise RulesError("the simulator plays one round, and cannot play to a target. Use Game.", ("target",))
    state = np.zeros(1, STATE)
    _fill(
        state,
        seats=seats,
        calls_uno=True,
        hand_size=rules.hand_size,
        cut=rules.dealer == "cut",
        challenges=rules.wild_four == "challenge",
        strict=rules.wild_four == "strict",
        draw_any_time=rules.draw_when == "any_time",
        draw_until_playable=rules.draw_until_playable,
        may_play_drawn=rules.play_drawn != "never",
        may_keep_drawn=rules.play_drawn != "must",
        missed_uno_draws=draw_amount(rules.missed_uno),
        missed_uno_gifts=rules.missed_uno == "gifts",
        refill_shuffles=rules.refill == "shuffle",
        play_on=rules.finish == "play_on",
        stack_same=rules.stacking != "none",
        stack_any=rules.stacking == "any",
        seven_zero=rules.seven_zero,
        jump_in=rules.jump_in,
        max_turns=rules.max_turns,
    )
    return state


def converted(s: EngineState) -> Array:
    """An array of one state."""
    state = _blank(s.rules, len(s.hands))
    cards = sum(map(len, s.hands)) + len(s.pile) + len(s.discards) + 1
    if cards > MAX_CARDS:
        raise ValueError(f"the simulator holds at most {MAX_CARDS} cards, and this position has {cards}")
    _fill(
        state,
        to_move=s.seat if s.places is None else NOBODY,
        decision=s.decision - 1,
        winner=NOBODY if s.winner is None else s.winner,
        top=s.top - 1,
        color=s.color - 1 if s.color else NO_COLOR,
        direction=s.direction,
        owed=s.owed,
        player=s.player,
        playing=sum(1 << seat for seat in s.playing if seat not in s.out),
        queue=sum(1 << seat for seat in s.queue),
        out=len(s.out),
        turns=s.turns,
        idle=s.idle,
        bluff=s.bluff,
        shown=_by_face(s.shown),
        pile_size=len(s.pile),
        discards_size=len(s.discards),
        allowed=_allowed(s),
    )
    [record] = state
    record["pile"][: len(s.pile)] = _faces(s.pile[::-1])
    record["discards"][: len(s.discards)] = _faces(s.discards)
    for seat, hand in enumerate(s.hands):
        record["hands"][seat], record["counts"][seat] = _by_face(hand), len(hand)
        record["held"][seat] = sum(1 << code - 1 for code in set(hand))
        record["neighbours"][:, seat] = [_neighbour(s, seat, way) for way in (-1, 1)]
        record["places"][seat] = _place(s, seat)
    return state


def _allowed(s: EngineState) -> Array:
    legal = s.legal.codes if s.places is None else ()
    mask = numbering(()).mask(legal, others_in_order(s.seat, s.direction, s.playing))
    return np.packbits(np.frombuffer(mask.ljust(3 * 64, b"\0"), np.uint8), bitorder="little").view("<i8")


def _neighbour(s: EngineState, seat: int, direction: int) -> int:
    return (*others_in_order(seat, direction, s.playing), seat)[0]


def _place(s: EngineState, seat: int) -> int:
    if s.places:
        return s.places[seat]
    if seat in s.forfeited:
        return len(s.hands) - s.forfeited.index(seat)
    return s.out.index(seat) + 1 if seat in s.out else 0


def _faces(codes: bytes) -> Array:
    return np.frombuffer(codes, np.int8) - 1


def _by_face(codes: bytes) -> Array:
    return np.bincount(_faces(codes), minlength=FACES)


def _fill(state: Array, **values: Any) -> None:
    for name, value in values.items():
        state[name] = value

"""Deals a whole game that agrees with what one seat knows."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from arena_sdk.engine import (
    COLOR_CODES,
    FIRST_EXTRA,
    GIFT,
    JUMP_IN,
    QUESTIONS,
    WILD_FOUR,
    EventKind,
    State,
    ask_decision,
    draw_amount,
    holds_color,
)
from arena_sdk.knowledge.watcher import Watcher
from arena_sdk.knowledge.whereabouts import Contradiction, chosen

if TYPE_CHECKING:
    from arena_sdk.turn import PackedView


class Sampler:
    """Does once what all samples of one turn share."""

    def __init__(self, watcher: Watcher, view: "PackedView", hands: Sequence[list[int]]) -> None:
        """`hands` has, by seat, the mask of each place."""
        cards = watcher.cards
        self._codes = watcher.deck.codes
        self._state = _public_state(watcher, view)
        self._color_before = COLOR_CODES[watcher.color_before] if watcher.color_before else 0
        self._left = watcher.left

        places: list[int] = []
        self._hands: dict[int, slice] = {}
        for seat, hand in enumerate(hands):
            if seat != watcher.seat:
                self._hands[seat] = slice(len(places), len(places) + len(hand))
                places += hand
        self._pile = slice(len(places), len(places) + sum(cards.depths))
        places += cards.in_no_hand()
        alike = defaultdict(list)
        for position, mask in enumerate(places):
            alike[mask].append(position)
        # The narrowest first. Where each mask lies within the next, every deal is then equally likely.
        masks = sorted(alike, key=int.bit_count)
        self._groups = [(list(chosen(range(len(self._codes)), mask)), alike[mask]) for mask in masks]
        self._size = len(places)

    def sample(self, rng: Random) -> State:
        hidden = self._deal(rng)
        s = self._state.copy()
        s.key = rng.randbytes(16)
        for seat, places in self._hands.items():
            s.hands[seat] = hidden[places]
        s.pile = hidden[self._pile]
        if s.top == WILD_FOUR and self._color_before:
            s.shown = s.hands[s.player][: self._left]
            s.bluff = holds_color(s.shown, self._color_before)
        return s

    def _deal(self, rng: Random) -> bytes:
        """A card for each hidden place, out of those that can lie there."""
        owners: dict[int, int] = {}
        for group, (allowed, places) in enumerate(self._groups):
            free = [card for card in allowed if card not in owners]
            taken = free if len(free) <= len(places) else rng.sample(free, len(places))
            owners.update(dict.fromkeys(taken, group))
            for _ in range(len(places) - len(taken)):
                if not self._make_room(group, owners, {group}, rng):
                    raise Contradiction("the cards of the deck cannot be laid out in this way")
        shares: list[list[int]] = [[] for _ in self._groups]
        for card, group in owners.items():
            shares[group].append(card)
        hidden = bytearray(self._size)
        for share, (_, places) in zip(shares, self._groups, strict=True):
            share.sort(key=lambda _: rng.random())  # several times faster than rng.shuffle
            for card, place in zip(share, places, strict=True):
                hidden[place] = self._codes[card]
        return bytes(hidden)

    def _make_room(self, group: int, owners: dict[int, int], asked: set[int], rng: Random) -> bool:
        """Find `group` one more card: a free one, or one of another group that can find itself another."""
        allowed = self._groups[group][0]
        for card in sorted(allowed, key=lambda card: (card in owners, rng.random())):
            owner = owners.get(card)
            if owner in asked:
                continue
            if owner is not None:
                asked.add(owner)
            if owner is None or self._make_room(owner, owners, asked, rng):
                owners[card] = group
                return True
        return False


def _public_state(watcher: Watcher, view: "PackedView") -> State:
    """The game with the hidden cards blank."""
    s = State(watcher.rules, b"", [bytes(count) for count in view.counts], tuple(watcher.scores))
    s.hands[watcher.seat] = view.hand
    s.discards = bytes(watcher.deck.card_at(bit).code for bit in watcher.cards.played[:-1])
    s.top, s.color, s.owed, s.player = view.top, view.color, view.owed, watcher.player
    s.round, s.dealer, s.out, s.forfeited = watcher.round, watcher.dealer, watcher.out, watcher.forfeited
    s.turns, s.earlier_turns, s.idle = watcher.turns, watcher.earlier_turns, watcher.idle
    s.seat_players(tuple(seat for seat, count in enumerate(view.counts) if count), view.direction)
    if view.decision in (GIFT, JUMP_IN):
        order = s.others(s.player) if view.decision == GIFT else s.around(s.player)
        s.queue = order[order.index(watcher.seat) + 1 :] if watcher.seat in order else ()
    elif view.decision in QUESTIONS.values() and s.top >= FIRST_EXTRA:
        _resume_effects(s, watcher.answers)
    ask_decision(s, watcher.seat, view.decision)
    return s


def _resume_effects(s: State, answers: Sequence[EventKind]) -> None:
    """Set the top card's effects to go on from its first question that has no answer yet."""
    effects = s.rules.extras_by_code[s.top].effects
    unread = list(answers)
    for position, effect in enumerate(effects):
        name = effect.split()[0]
        s.skipping |= name == "skip" or (name == "reverse" and len(s.playing) == 2)
        questions = (draw_amount(effect) or 1) if name in QUESTIONS else 0
        while questions and unread:
            questions = 0 if unread.pop(0) is EventKind.PASS else questions - 1
        if questions:
            s.effects = (f"{name} {questions}" if draw_amount(effect) else name, *effects[position + 1 :])
            return

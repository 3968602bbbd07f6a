"""Deals the hidden cards of a `Turn` many times, in the way that `knowledge.sampling` deals them once."""

from dataclasses import replace
from random import Random
from typing import Annotated, Protocol

import numpy as np

from arena_sdk.engine import COLOR_CODES, WILD_FOUR
from arena_sdk.fast.compiler import Array, compiled, inner, record_type
from arena_sdk.fast.numbers import COLOR_OF, DECK, NOBODY
from arena_sdk.fast.starts import Seed, converted, repeated
from arena_sdk.fast.state import State, States, gain, uniform
from arena_sdk.knowledge.beliefs import check_trust
from arena_sdk.knowledge.watcher import Watcher
from arena_sdk.knowledge.whereabouts import chosen, union
from arena_sdk.turn import Turn

_FACE_OF = np.sort(DECK)
"""Here a card is its bit in the masks of `knowledge`."""
_CARDS = len(DECK)
_FULL_TRUST = 1 << 30


class Layout(Protocol):
    """The hidden places, those that allow the fewest cards first."""

    size: int
    settled: int
    """So many places at the start allow only one card."""
    color_before: int
    possible: bool
    allowed: Annotated[Array, np.int64, (_CARDS, 2)]
    group: Annotated[Array, np.int8, _CARDS]
    """The first of the places that allow the same cards."""
    seat: Annotated[Array, np.int8, _CARDS]
    """-1 in the draw pile."""
    position: Annotated[Array, np.int8, _CARDS]
    """In the pile or the hand."""
    shown: Annotated[Array, np.int8, _CARDS]
    """Whether a challenger of the top card would see it."""
    cards: Annotated[Array, np.int8, _CARDS]
    """The deal so far, and then the cards that are still free."""
    crowded: bool
    """Whether a group has had to give up a card. That favours some places, so each group is then shuffled."""
    search: int
    asked: Annotated[Array, np.int64, _CARDS]
    """By group, the last search in which it was asked for a card."""
    path: Annotated[Array, np.int8, _CARDS]
    """Each of these places wants the card of the next."""


_LAYOUT = record_type(Layout)


def samples(turn: Turn, count: int, *, seed: Seed = None, trust: float = 0.0) -> Array:
    """An array of states at this turn, each with the hidden cards dealt anew, as by `turn.sample`.

    In the share `trust` of them, a seat that chose to draw had no coloured card that fitted, as far as that
    can be true. In a game to a target, the states are of this round alone.
    """
    if not isinstance(turn, Turn):
        raise TypeError(
            f"samples takes the Turn that a bot is given, not {turn!r:.60}. For a Game, use copies."
        )
    check_trust(trust)
    watcher = turn._facts.watcher
    states = repeated(_public_state(turn, watcher), count, seed)
    if len(watcher.deck.cards) > _CARDS:
        raise ValueError("this position has more copies of a card than the deck has. Use turn.sample.")
    certain = _layout(watcher, watcher.cards.hands)
    believed = _layout(watcher, turn._facts.believed_hands) if trust else certain
    _deal_all(states, certain, believed, round(trust * _FULL_TRUST))
    return states


def _public_state(turn: Turn, watcher: Watcher) -> Array:
    """The other hands are empty, and the pile has its size."""
    s = turn.sample(Random(0))._state  # It raises if a written history allows no deal.
    s.hands = [hand if seat == turn.seat else b"" for seat, hand in enumerate(s.hands)]
    if s.player != turn.seat:
        s.shown, s.bluff = b"", False
    if s.rules.target is not None:
        s.rules = replace(s.rules, target=None)
    return converted(s)


def _layout(watcher: Watcher, hands: list[list[int]]) -> Layout:
    cards = watcher.cards
    judged = watcher.color_before if watcher.deck.card_at(cards.played[-1]).code == WILD_FOUR else None
    places = [
        (mask, seat, at, bool(judged) and seat == watcher.player and at < watcher.left)
        for seat, hand in enumerate(hands)
        for at, mask in enumerate(hand)
        if seat != watcher.seat
    ]
    pile = sum(cards.depths)  # Cards that were left out of the position lie beyond its top.
    places += [
        (mask, NOBODY, pile - 1 - at if at < pile else at, False)
        for at, mask in enumerate(cards.in_no_hand())
    ]
    first_seen = {mask: at for at, mask in enumerate(dict.fromkeys(place[0] for place in places))}
    places.sort(key=lambda place: (place[0].bit_count(), first_seen[place[0]]))
    masks, seats, positions, shown = zip(*places, strict=True)

    sure = [mask for mask in first_seen if mask.bit_count() == 1]
    free = watcher.deck.everything & ~union([*cards.played, *cards.hands[watcher.seat], *sure])
    groups = {mask: masks.index(mask) for mask in first_seen}
    layout = np.zeros(1, _LAYOUT)[0]
    layout["size"], layout["settled"] = len(places), len(sure)
    layout["possible"] = sum(map(masks.count, sure)) == len(sure)
    layout["color_before"] = COLOR_CODES[judged] - 1 if judged else NOBODY
    columns = {
        "allowed": np.frombuffer(b"".join([mask.to_bytes(16, "little") for mask in masks]), ("<i8", 2)),
        "group": [groups[mask] for mask in masks],
        "seat": seats,
        "position": positions,
        "shown": shown,
        "cards": [*(mask.bit_length() - 1 for mask in sure), *chosen(range(_CARDS), free)],
    }
    for name, values in columns.items():
        layout[name][: len(places)] = values
    return layout  # type: ignore[no-any-return]


@inner
def _allows(layout: Layout, place: int, other: int) -> int:
    """Whether the card that lies at `other` can lie at `place`."""
    card: int = layout.cards[other]
    return int(layout.allowed[place, card >> 6] >> (card & 63) & 1)


@inner
def _swap(layout: Layout, place: int, other: int) -> None:
    layout.cards[place], layout.cards[other] = layout.cards[other], layout.cards[place]


@inner
def _find_card(s: State, layout: Layout, needy: int) -> bool:
    """Give `needy` a free card, or else one of another group, which must then find itself another."""
    layout.search += 1
    depth, layout.path[0] = 0, needy
    while depth >= 0:
        place = layout.path[depth]
        for at in range(needy, layout.size):
            _swap(layout, at, at + uniform(s, layout.size - at))
            if _allows(layout, place, at):
                _swap(layout, at, needy)
                for link in range(depth):
                    _swap(layout, layout.path[depth - link], needy)
                return True
        layout.crowded, layout.asked[layout.group[place]], givers = True, layout.search, 0
        for other in range(layout.settled, needy):
            if _allows(layout, place, other) and layout.asked[layout.group[other]] != layout.search:
                givers += 1
                if not uniform(s, givers):
                    layout.path[depth + 1] = other
        depth += 1 if givers else -1
    return False


@compiled
def _deal_all(states: States, certain: Layout, believed: Layout, trust: int) -> None:
    for at in range(len(states)):
        s = states[at]
        layout = believed if believed.possible and uniform(s, _FULL_TRUST) < trust else certain
        place, layout.crowded = layout.settled, False
        while place < layout.size:
            if _find_card(s, layout, place):
                place += 1
            else:  # No deal fits the belief. One always fits what is certain.
                believed.possible, layout, place = False, certain, certain.settled
        for place in range(layout.size * layout.crowded):
            _swap(layout, place, place - uniform(s, place - layout.group[place] + 1))
        for place in range(layout.size):
            face = _FACE_OF[layout.cards[place]]
            if layout.seat[place] == NOBODY:
                s.pile[layout.position[place]] = face
                continue
            gain(s, layout.seat[place], face)
            if layout.shown[place]:
                s.shown[face] += 1
                s.bluff |= COLOR_OF[face] == layout.color_before

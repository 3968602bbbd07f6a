"""Describes each draw for network 2: the situation, and how the card differs from an average one.

Colours are sorted and numbers are told only by what they match, since their names do not matter.
"""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.luck.draws import LENGTH, RANKS, WILDS, Counts, Draws, Flags, Positions, columns, sizes
from arena.luck.layers import MOST
from arena.luck.outlook import look_ahead
from arena_sdk.engine import SKIP, Rules, log

Rows = list[Any]
"""Arrays, or lists of rows, with a column for each draw."""

_NUMBERS, _ACTIONS = slice(0, SKIP), slice(SKIP, RANKS.stop)
_SMALL_HANDS = np.array([1, 2, 3, 4, 6], dtype=np.int8)[:, None]
_FEW = np.array([0, 1, 2], dtype=np.int8)[:, None]
_PAIRS = np.triu_indices(4, 1)
_COLORS = np.arange(1, 5, dtype=np.uint8)


class Described(NamedTuple):
    """The last index of each array is the draw."""

    situation: Counts
    surprise: NDArray[np.signedinteger[Any]]
    """The card's traits less their mean over the pile, times `pile`. Over the pile it sums to zero."""
    pile: Counts
    roles: Flags
    """By role and seat, who has it. The roles are the drawer and the next seat, and at a larger table also
    the previous seat and the smallest hand of the rest."""
    outlines: Counts
    """By feature and seat, a short description of each hand without a role. Its first row marks them."""

    @property
    def marks(self) -> Counts:
        """All that the network can tell a seat by."""
        return np.concatenate([self.roles.view(np.int8), self.outlines])


def describe_deal(draws: Draws, rules: Rules) -> Described:
    """Only the drawer's hand counts: the others are not dealt yet, or matter little."""
    seats, count = draws.drew_on.shape
    cards = draws.hands[draws.seat, np.arange(count)]
    order = np.argsort(-cards[:, :, LENGTH], axis=1, kind="stable")
    own = _Hand(columns(cards, order))
    odd_by_color, pile = _odd(draws)
    odd = columns(odd_by_color, order)
    situation = [*own.rows(), _rule_rows(rules, count), np.full((1, count), seats, dtype=np.int8)]
    surprise = [
        *_plain_traits(odd),
        _matches(odd[:, _NUMBERS], own.numbers_held),
        _matches(odd[:, _ACTIONS], own.actions_held),
    ]
    drawer = draws.seat == np.arange(seats)[:, None]
    return Described(
        _joined(situation), np.concatenate(surprise), pile, drawer[None], (~drawer[None]).view(np.int8)
    )


def describe_play(draws: Draws, rules: Rules) -> Described:
    """The card that is turned first, and all later ones."""
    seats, count = draws.drew_on.shape
    held = sizes(draws.hands)
    roles = _roles(draws, held)
    rows, filled = roles.argmax(axis=1) * count + np.arange(count), roles.any(axis=1)
    cards = draws.hands.reshape(-1, 4, 16).take(rows, axis=0)
    cards[~filled] = 0
    order = _color_order(draws, cards[0], cards[1])
    hands = [_Hand(columns(each, order)) for each in cards]
    top = columns(draws.top, order)
    top_rank = top[:, RANKS].sum(axis=0, dtype=np.int8)

    situation: Rows = [top[0, _ACTIONS], top[0, WILDS], *_cause_rows(draws), _rule_rows(rules, count)]
    situation += _pile_rows(columns(draws.pile, order))
    for hand, drew_on in zip(hands, draws.drew_on.take(rows) * filled, strict=True):
        situation += [*hand.rows(), *hand.rows_against(top_rank), drew_on == order.T + 1]

    odd_by_color, pile = _odd(draws)
    odd = columns(odd_by_color, order)
    numbers = odd[:, _NUMBERS]
    surprise = [*_plain_traits(odd), _matches(numbers, top_rank[_NUMBERS])]
    surprise += [_matches(numbers, hand.numbers_held) for hand in hands]

    if seats == 2:
        own, rival = hands
        outlines, outlook = np.zeros((0, seats, count), dtype=np.int8), look_ahead(draws, odd_by_color)
        situation += [
            *_duel_rows(own, rival),
            outlook.blank,
            np.take_along_axis(outlook.color, order.T, axis=0),
        ]
        surprise += [*_links(numbers, own.numbers), *_links(numbers, rival.numbers), outlook.surprise]
    else:
        outlines = _outlines(draws, held) * ((held > 0) & ~roles.any(axis=0))
        situation += [*_circle_rows(*hands), outlines.sum(axis=1, dtype=np.int8)]
        situation.append([(_distances(draws) * roles[-1]).sum(axis=0)])
        surprise.append(_matches((hands[1].numbers > 0).view(np.int8), numbers[0]))
    return Described(_joined(situation), np.concatenate(surprise), pile, roles, outlines)


class _Hand:
    def __init__(self, cards: Counts) -> None:
        self.cards = cards
        self.numbers, self.actions = cards[:, _NUMBERS], cards[:, _ACTIONS]
        held = np.asarray(cards[:, RANKS].any(axis=0)).view(np.int8)
        self.numbers_held, self.actions_held = held[_NUMBERS], held[_ACTIONS]
        """By rank, 1 if it has that rank in any colour."""

    def rows(self) -> Rows:
        lengths, wilds = self.cards[:, LENGTH], self.cards[0, WILDS]
        numbers = self.numbers.sum(axis=1, dtype=np.int8)
        size = lengths.sum(axis=0, dtype=np.int8) + wilds[0] + wilds[1]
        ending_the_turn = numbers.sum(axis=0, dtype=np.int8) + wilds[0]
        bridges = (self.numbers[_PAIRS[0]] * self.numbers[_PAIRS[1]]).sum(axis=1, dtype=np.int8)
        return [
            *self.actions,
            *(numbers, numbers > 0, lengths > 0, wilds, wilds[:1] + wilds[1:] > 0),
            *(size <= _SMALL_HANDS, ending_the_turn <= _FEW, bridges.clip(max=2)),
            (self.actions > 0).sum(axis=0, dtype=np.int8) > 1,
            self.numbers[:, [0, 7]].sum(axis=0, dtype=np.int8),
        ]

    def rows_against(self, top_rank: Counts) -> Rows:
        same_rank = _matches(self.cards[:, RANKS], top_rank)
        return [same_rank, [same_rank.any(axis=0) | (self.cards[0, LENGTH] > 0)]]


def _duel_rows(own: _Hand, rival: _Hand) -> Rows:
    """The numbers that the two hands share."""
    shared = [_matches(own.numbers, rival.numbers_held), _matches(rival.numbers, own.numbers_held)]
    return [*_links(own.numbers, rival.numbers), *shared]


def _circle_rows(own: _Hand, following: _Hand, previous: _Hand, smallest: _Hand) -> Rows:
    """The numbers that each hand shares with the one that plays after it."""
    rows = []
    for hand, follower in pairwise((own, following, smallest, previous, own)):
        rows += [_matches(hand.numbers, follower.numbers_held), _matches(follower.numbers, hand.numbers[0])]
    return rows


def _pile_rows(pile: Counts) -> Rows:
    return [pile[:, LENGTH] >> 2, pile[0, WILDS], pile[:, _ACTIONS].sum(axis=0, dtype=np.int8) >> 1]


def _roles(draws: Draws, held: Counts) -> Flags:
    """A role stays empty if no seat with cards is left for it."""
    distance = _distances(draws)
    roles = [distance == 0]
    if len(held) == 2:
        return np.stack([roles[0], ~roles[0]])
    free = (held > 0) & ~roles[0]
    for rank in (distance, -distance, held.astype(np.int16) * 16 + distance):
        among_free = np.where(free, rank, np.int16(1 << 14))
        roles.append(free & (among_free == among_free.min(axis=0)))
        free = free & ~roles[-1]
    return np.stack(roles)


def _distances(draws: Draws) -> Counts:
    """How many seats after the drawer each seat is, in the direction of play."""
    seats = len(draws.hands)
    steps = (np.arange(seats, dtype=np.int8)[:, None] - draws.seat.view(np.int8)) * draws.direction
    return np.asarray(steps + np.int8(seats) * (steps < 0))


def _outlines(draws: Draws, held: Counts) -> Counts:
    wilds = draws.hands[:, :, 0, WILDS.start] + draws.hands[:, :, 0, WILDS.start + 1]
    in_force = draws.hands[:, np.arange(len(draws.color)), (draws.color - 1) & 3, LENGTH] * (draws.color > 0)
    return np.stack(
        [held > 0, *(held <= size for size in _SMALL_HANDS), wilds > 0, wilds > 1, in_force > 0]
    ).view(np.int8)


def _color_order(draws: Draws, own: Counts, following: Counts) -> Positions:
    """The current colour, then the drawer's longest, then the next seat's."""
    in_force = draws.color[:, None] == _COLORS
    weight = in_force << 16 | own[:, :, LENGTH].astype(np.intp) << 8 | following[:, :, LENGTH]
    return np.argsort(-weight, axis=1, kind="stable")


def _cause_rows(draws: Draws) -> Rows:
    taken = draws.kind == log.TAKE
    return [
        [draws.kind == log.FLIP, taken, draws.reason == log.FOR_CHALLENGE, draws.acted_last],
        [draws.earlier.clip(max=6) * taken],
    ]


def _rule_rows(rules: Rules, count: int) -> Flags:
    options = [
        rules.seven_zero,
        rules.stacking != "none",
        rules.wild_four == "challenge",
        rules.draw_when == "no_match",
    ]
    return np.broadcast_to(np.array(options)[:, None], (len(options), count))


def _odd(draws: Draws) -> tuple[Counts, Counts]:
    """The card less the pile's mean card, times the pile's size; and that size."""
    pile = sizes(draws.pile)
    return draws.card * pile[:, None, None] - draws.pile, pile


def _plain_traits(odd: Counts) -> Rows:
    return [*odd[:, SKIP : LENGTH + 1], odd[0, WILDS], odd[:, [0, 7]].sum(axis=0, dtype=np.int8)]


def _matches(cards: Counts, ranks: Counts) -> Counts:
    """By colour, the cards that have one of `ranks`."""
    return np.asarray((cards * ranks).sum(axis=1, dtype=np.int8))


def _links(cards: Counts, others: Counts) -> Rows:
    """For each colour of `others`, the cards by colour that match one of them in rank."""
    return [_matches(cards, ranks) for ranks in (others > 0).view(np.int8)]


def _joined(rows: Rows) -> Counts:
    return np.minimum(np.concatenate(rows, dtype=np.int8), MOST)

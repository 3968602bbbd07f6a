import random
from collections import Counter

import numpy as np
import pytest

from arena.luck import measure_luck
from arena.luck.draws import find_draws, sizes
from arena.luck.traits import MOST
from arena.luck.values import HIDDEN_MOST, ONE, table_kind, values_for
from arena.record.game import LUCK_SCALE
from arena_sdk.engine import PRESETS, Rules, log, make_move, moves, new_game
from arena_sdk.engine.penalties import draw_for_fault, forfeit
from benchmarks.luck import measure

STORM = {"name": "Storm", "symbol": "WX", "count": 4, "effects": ["others_draw 2", "shuffle_hands"]}
RULES = {name: Rules.preset(name, max_rounds=3) for name in PRESETS if not name.startswith("car")}
RULES["stormy"] = Rules(extra_cards=[STORM], draw_until_playable=True, stacking="any", max_turns=150)
RULES["big hands"] = Rules(hand_size=10, missed_uno="gifts", dealer="cut", max_turns=150)
EVERY_TABLE = pytest.mark.parametrize(
    ("rules", "seats"),
    [
        pytest.param(r, s, id=f"{name} {s}", marks=[pytest.mark.slow] * (name not in ("official", "stormy")))
        for name, r in RULES.items()
        for s in (2, 7)
    ],
)


def positions(rules, seats, number, faults=0.01):
    """One game of careless bots: its one state, at each decision and at the end."""
    rng = random.Random(number)
    state = new_game(rules, seats, b"%d" % number)
    while state.places is None:
        yield state
        legal = state.legal
        if rng.random() >= faults:
            move = rng.choice(legal.plays if legal.plays and rng.random() < 0.8 else legal.moves)
            make_move(state, move.code | moves.CALL * (rng.random() < 0.8))
        elif rng.random() < 0.3:
            forfeit(state)
        else:
            draw_for_fault(state, 2)
    yield state


def played(rules, seats, number, faults=0.01):
    *_, state = positions(rules, seats, number, faults)
    return state.log


def after_drawing(state, card):
    """The log up to the moment at which the seat to move has drawn `card`."""
    twin = state.copy()
    twin.pile = bytes([card]) + state.pile.replace(bytes([card]), b"", 1)
    make_move(twin, moves.DRAW)
    return twin.log[: len(state.log) + 1]


def drawing_positions(rules, seats):
    for number in range(4):
        for step, state in enumerate(positions(rules, seats, number)):
            if step % 9 == 0 and not state.places and state.pile and moves.DRAW in state.legal.codes:
                yield state


def kinds_in_round(events):
    kinds = [event & 0xFF for event in events]
    return kinds[len(kinds) - kinds[::-1].index(log.ROUND) :]


@EVERY_TABLE
def test_over_all_the_cards_of_the_real_pile_a_draw_brings_no_luck(rules, seats):
    spreads = []
    for state in drawing_positions(rules, seats):
        cards = Counter(state.pile)
        before, *after = measure_luck(
            [state.log, *(after_drawing(state, card) for card in cards)], rules, seats
        )
        assert np.average(after, axis=0, weights=list(cards.values())) == pytest.approx(before, abs=seats)
        spreads.append(np.ptp(after, axis=0).max())
    assert max(spreads) > LUCK_SCALE / 100


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("name", ["official", "armenian", "batman"])
def test_over_all_the_cards_left_neither_the_deal_nor_the_first_flip_brings_luck(name, seats):
    rules = RULES[name]
    events = played(rules, seats, 0)
    start = [event & 0xFF for event in events].index(log.ROUND) + 1
    cards = Counter(rules.deck_codes)
    for at in range(start, start + 7 * seats + 1):
        kind, seat, card, _ = log.parts(events[at])
        others = [[*events[:at], log.event(kind, seat, other)] for other in cards]
        before, *after = measure_luck([events[:at], *others], rules, seats)
        assert np.average(after, axis=0, weights=list(cards.values())) == pytest.approx(before, abs=seats)
        cards -= Counter([card])
    assert kind == log.FLIP


@EVERY_TABLE
def test_the_hands_behind_the_values_are_the_real_ones(rules, seats):
    compared = 0
    for state in drawing_positions(rules, seats):
        draws = find_draws(np.array(after_drawing(state, state.pile[0]), dtype=np.uint32), rules, seats)
        if draws.at[-1] == len(state.log):
            compared += 1
            assert sizes(draws.hands[:, -1]).tolist() == list(map(len, state.hands))
            assert (sizes(draws.pile)[-1], draws.color[-1]) == (len(state.pile), state.color)
    assert compared


@pytest.mark.parametrize(
    ("rules", "faults", "spoiler"), [(RULES["sinhala"], 0, log.REFILL), (Rules(), 0.05, log.FORFEIT)]
)
def test_a_pile_whose_order_bots_chose_brings_no_luck(rules, faults, spoiler):
    logs = [
        events
        for number in range(10)
        if spoiler in kinds_in_round(events := played(rules, 6, number, faults))
    ]
    until = [events[: [event & 0xFF for event in events].index(spoiler)] for events in logs]

    assert any(
        log.DRAW in kinds_in_round(events)[len(part) :] for events, part in zip(logs, until, strict=True)
    )
    assert measure_luck(logs, rules, 6) == measure_luck(until, rules, 6)


def test_luck_averages_zero_even_for_a_bot_that_gives_up_after_a_bad_deal():
    deals = [next(positions(Rules(), 2, number)).log for number in range(1000)]
    games = [played(Rules(), 2, number, faults=0) for number in range(1000)]
    dealt, whole = (np.array(measure_luck(logs, Rules(), 2))[:, 0] for logs in (deals, games))

    for luck in (dealt, whole, np.where(dealt < 0, dealt, whole)):
        assert abs(luck.mean()) < 3 * luck.std() / np.sqrt(len(luck))


@EVERY_TABLE
def test_luck_sums_to_zero_and_does_not_depend_on_the_batch(rules, seats):
    logs = [played(rules, seats, number) for number in range(3)]
    alone = [measure_luck([events], rules, seats)[0] for events in logs]

    assert measure_luck(logs * 20, rules, seats) == alone * 20
    assert [sum(luck) for luck in alone] == [0, 0, 0]


def test_a_game_that_was_never_dealt_has_no_luck():
    events = played(Rules(), 2, 0)
    (luck,) = measure_luck([events], Rules(), 2)

    assert measure_luck([], Rules(), 2) == []
    assert measure_luck([[]], Rules(), 2) == [(0, 0)]
    assert measure_luck([[], events, []], Rules(), 2) == [(0, 0), luck, (0, 0)]


@pytest.mark.parametrize("seats", [2, 4])
def test_no_sum_in_the_network_is_too_large_to_be_exact(seats):
    for depth, layer in enumerate(values_for(table_kind(seats)).layers):
        largest = np.abs(layer.weights).sum(axis=1) * (HIDDEN_MOST if depth else MOST)
        assert (largest + ONE * np.abs(layer.bias[:, 0]) < 2**24).all()


def test_luck_explains_much_of_a_close_contest():
    assert measure(["tactician", "tactician"], Rules(), 1000).gain > 1.8

import random
import zlib
from collections import Counter

import numpy as np
import pytest

from arena.luck import measure_luck
from arena.luck.draws import find_draws, sizes
from arena.luck.layers import HIDDEN_MOST, MOST, ONE
from arena.luck.network2 import OUTPUT_MOST, STAGES, by_stage
from arena.luck.values import NETWORKS, NEWEST_NETWORK, table_kind, values_for
from arena.record.game import LUCK_SCALE
from arena_sdk.engine import PRESETS, Card, Rules, log, make_move, moves, new_game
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
            assert draws.direction[-1] == state.direction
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
    times = 1 + 50_000 // sum(map(len, logs))  # more events than are valued at once

    assert measure_luck(logs * times, rules, seats) == alone * times
    assert [sum(luck) for luck in alone] == [0, 0, 0]


def test_a_game_that_was_never_dealt_has_no_luck():
    events = played(Rules(), 2, 0)
    (luck,) = measure_luck([events], Rules(), 2)

    assert measure_luck([], Rules(), 2) == []
    assert measure_luck([[]], Rules(), 2) == [(0, 0)]
    assert measure_luck([[], events, []], Rules(), 2) == [(0, 0), luck, (0, 0)]


@pytest.mark.parametrize("seats", [2, 4])
def test_no_sum_in_the_network_is_too_large_to_be_exact(seats):
    kind = table_kind(seats)
    for layers in (values_for(kind, 1).layers, *values_for(kind, 2).stages.values()):
        for depth, layer in enumerate(layers):
            largest = np.abs(layer.weights).sum(axis=1) * (HIDDEN_MOST if depth else MOST)
            assert (largest + ONE * np.abs(layer.bias[:, 0]) < 2**24).all()


@EVERY_TABLE
def test_the_inputs_are_within_the_bounds_that_keep_the_sums_exact(rules, seats):
    events = np.concatenate([played(rules, seats, number) for number in range(3)]).astype(np.uint32)
    for stage, draws in by_stage(find_draws(events, rules, seats), rules):
        described = STAGES[stage](draws, rules)
        assert 0 <= described.situation.min() <= described.situation.max() <= MOST
        assert np.abs(described.surprise).sum(axis=0).max() * OUTPUT_MOST < 2**24


def test_each_network_still_gives_the_luck_that_stored_games_have():
    tables = [(RULES[name], seats) for name in ("official", "stormy", "sinhala") for seats in (2, 3, 7)]
    logs = [[played(rules, seats, number) for number in range(5)] for rules, seats in tables]

    def checksum(network):
        lucks = [measure_luck(games, *table, network) for games, table in zip(logs, tables, strict=True)]
        return zlib.crc32(repr(lucks).encode())

    assert {network: checksum(network) for network in NETWORKS} == {1: 3967064302, 2: 1819200080}


def luck_of_a_draw(hands, card):
    """By seat, when seat 0 draws `card` on R5 with these hands dealt."""
    events = [log.event(log.ROUND, len(hands) - 1)]
    for seat, hand in enumerate(hands):
        events += [log.event(log.DEAL, seat, Card.parse(name).code) for name in hand.split()]
    events.append(log.event(log.FLIP, 0, Card.parse("R5").code))
    drawn = [*events, log.event(log.DRAW, 0, Card.parse(card).code)]
    before, after = measure_luck([events, drawn], Rules(), len(hands))
    return np.subtract(after, before) / LUCK_SCALE


def test_a_draw_two_is_bad_luck_mostly_for_the_next_seat_on_uno():
    luck = luck_of_a_draw(["G1 B2 Y3", "R7", "G4 G6 B8 Y9", "B1 B3 Y4 Y6"], "RD")
    assert luck[1] < -0.05
    assert (np.delete(luck, 1) > 0).all()


def test_at_a_large_table_any_seat_with_a_better_hand_has_more_to_lose():
    hands = ["G1", "Y1 Y2", "B2 B8", "B3 B4", "Y3 Y4", "Y7 Y8", "B6 B7"]
    for seat in range(1, len(hands)):
        stronger = [*hands[:seat], "W W4", *hands[seat + 1 :]]
        assert luck_of_a_draw(stronger, "W")[seat] < 1.2 * luck_of_a_draw(hands, "W")[seat] < 0


def test_luck_explains_much_of_a_close_contest():
    assert measure(["tactician", "tactician"], Rules(), 1000)[NEWEST_NETWORK].gain > 2.3

"""The five invariants, under random rules and seats, with random moves, faults and forfeits."""

from collections import Counter
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from arena_sdk import Game, Move, Rules
from arena_sdk.engine import log
from arena_sdk.engine.events import read_events
from arena_sdk.engine.moves import unpack_legal
from tests.engine.onlooker import Onlooker, as_seen_by, without_runs
from tests.engine.positions import table_for
from tests.engine.random_rules import any_move, rules_and_seats

SEEDS = st.integers(0, 2**32)
PENALTIES = st.fixed_dictionaries(
    {"illegal": st.sampled_from(["draw 2", "draw 20", "forfeit"]), "strikes": st.sampled_from([3, 1000])}
)
FAULT_RATES = st.sampled_from([0, 0.03, 0.3])


def check_position(game, view):
    assert Counter([*sum(game.hands, ()), *game.draw_pile, *game.discards, game.top]) == Counter(
        game.rules.deck
    )
    legal = game.legal_moves()
    assert len(legal) == len(set(legal)) > 0
    assert all(move.card in (None, *game.hands[game.to_move]) for move in legal)
    assert game.owed == 0 or game.decision in ("answer", "jump_in", "gift")
    assert unpack_legal(view.legal).moves == legal
    assert (list(view.hand), tuple(view.counts)) == ([c.code for c in game.hands[game.to_move]], game.counts)


def play_and_check(rules, seats, seed, penalties, fault_rate):
    rng, game = Random(seed), Game.new(rules, seats, seed)
    table = table_for(game, **penalties)
    told = [b""] * seats
    # A turn asks each seat for a gift and a jump-in at most, and four effects ask 20 times at most.
    for _ in range(rules.max_rounds * (rules.max_turns + 1) * (2 * seats + 83)):
        if table.seat is None:
            break
        view = table.view()
        told[table.seat] += view.events
        check_position(game, view)
        if rng.random() < fault_rate:
            table.fault(rng.choices(["illegal", "timeout", "crash"], [4, 4, 1])[0])
        else:
            assert table.answer(any_move(game.legal_moves(), rng).code) is None
    assert game.over
    assert all(place == 1 + sum(other < place for other in game.places) for place in game.places)

    history = game.history
    onlooker = Onlooker(rules, seats, table.penalties)
    onlooker.follow(history)
    assert onlooker.hands == [Counter(hand) for hand in game.hands]
    assert (onlooker.top, onlooker.color) == (game.top, game.color)

    viewer = rng.randrange(seats)
    seen = read_events(log.unpack(told[viewer] + table.news(viewer)))
    assert without_runs(seen) == without_runs(as_seen_by(viewer, history))

    again = table_for(Game.new(rules, seats, seed), **penalties)
    assert sum(1 for _ in again.retrace(table.state.log)) == sum(table.asked)
    assert again.state.log == table.state.log


@settings(max_examples=400)
@given(rules_and_seats(), SEEDS, PENALTIES, FAULT_RATES)
def test_any_game_ends_and_its_cards_colour_penalties_and_news_add_up(setting, seed, penalties, fault_rate):
    play_and_check(*setting, seed, penalties, fault_rate)


@settings(max_examples=5)
@given(SEEDS, FAULT_RATES)
def test_so_do_official_games_at_every_seat_count(seed, fault_rate):
    for seats in range(2, 11):
        play_and_check(Rules(), seats, seed, {}, fault_rate)


def twin_games(rules, seats, viewer, rng):
    """Two positions that differ only in some cards which `viewer` cannot see."""
    deck = rng.sample(rules.deck, len(rules.deck))
    top = deck.pop(next(index for index, card in enumerate(deck) if card.color))
    size = rules.hand_size
    hidden = [index for index in range(min(seats * size + 10, len(deck))) if index // size != viewer]
    for _ in range(2):
        hands = [deck[seat * size : (seat + 1) * size] for seat in range(seats)]
        yield Game.at(rules, hands, top, deck[seats * size :])
        for _ in range(rng.randint(1, seats)):
            first, second = rng.sample(hidden, 2)
            deck[first], deck[second] = deck[second], deck[first]


def moves_that_look_alike(games, viewer, rng):
    """A move or None for each game, or nothing if the others can no longer act the same in both."""
    first, second = games
    if (first.to_move, first.decision) != (second.to_move, second.decision):
        for private in ("drawn", "jump_in"):
            for game in games:
                passing = Move.parse("pass") in game.legal_moves()
                if game.decision == private and game.to_move != viewer and passing:
                    return [Move.parse("pass") if each is game else None for each in games]
        return []
    if first.decision == "gift" and first.to_move != viewer:
        return [rng.choice(game.legal_moves()) for game in games]
    shared = [move for move in first.legal_moves() if move in second.legal_moves()]
    return [any_move(shared, rng)] * 2 if shared else []


@settings(max_examples=250)
@given(rules_and_seats(), SEEDS)
def test_a_view_does_not_depend_on_hidden_cards(setting, seed):
    rules, seats = setting
    rng = Random(seed)
    viewer = rng.randrange(seats)
    games = list(twin_games(rules, seats, viewer, rng))
    for _ in range(60):
        if any(game.over for game in games):
            break
        if all(game.to_move == viewer and len(game.legal_moves()) > 1 for game in games):
            first, second = (without_runs(as_seen_by(viewer, game.history)) for game in games)
            if first != second:
                break  # it has drawn or been shown one of the cards that differ
            first, second = (table_for(game.copy()).view() for game in games)
            assert first == second
        moves = moves_that_look_alike(games, viewer, rng)
        if not moves:
            break
        for game, move in zip(games, moves, strict=True):
            if move:
                game.play(move)

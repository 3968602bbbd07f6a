"""The simulator and the engine, side by side, with the same cards."""

import os
from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena_sdk import Game, Rules, fast
from arena_sdk.engine import CALL, Penalties, Table, log, make_move
from arena_sdk.learn.episode import Episode
from tests.engine.positions import at, play, table_for
from tests.engine.random_rules import any_move
from tests.fast.twins import SEEDS, SETTINGS, Twin, action_of, events_of, seen_in_engine, seen_in_simulator

GAMES = int(os.environ.get("GAMES", "300"))


def play_side_by_side(twin, state, rng):
    """Now and then the state is made anew from the engine's game, which must come to the same."""
    assert seen_in_simulator(state) == seen_in_engine(twin)
    while twin.places is None:
        move, told = any_move(twin.legal.moves, rng), len(twin.log)
        state["calls_uno"] = move.uno
        fast.step(state, action_of(twin, move.code & ~CALL))
        make_move(twin, move.code)
        assert events_of(state) == [event for event in twin.log[told:] if event & 0xFF != log.SCORE]
        if rng.random() < 0.05:
            [state] = fast.copies(Game(twin))
            state["random"] = twin.source["random"]
        assert seen_in_simulator(state) == seen_in_engine(twin)


@settings(max_examples=GAMES)
@given(SETTINGS, SEEDS)
def test_moves_hands_events_and_places_agree_at_every_step(setting, seed):
    rules, seats = setting
    [state], [source] = (fast.deals(1, rules, seats, seed=seed) for _ in range(2))
    twin = Twin.of_deal(rules, source)
    assert events_of(state) == twin.log
    play_side_by_side(twin, state, Random(seed))


@settings(max_examples=GAMES // 5)
@given(SETTINGS, SEEDS)
def test_they_agree_after_a_seat_has_forfeited(setting, seed):
    rules, seats = setting
    [source] = fast.deals(1, rules, seats, seed=seed)
    table, rng = Table(Twin.of_deal(rules, source), Penalties()), Random(seed)
    for _ in range(rng.randrange(20)):
        if table.seat is not None:
            table.answer(any_move(table.state.legal.moves, rng).code)
    if table.seat is not None:
        table.fault("crash")
    [state] = fast.copies(Game(table.state))
    state["random"] = source["random"]
    play_side_by_side(table.state, state, rng)


class TwinEpisode(Episode):
    def __init__(self, rules, source, version):
        super().__init__(rules, int(source["seats"]), version, np.random.default_rng(0))
        self.table = Table(Twin.of_deal(rules, source), Penalties())
        while self.table.seat is None:
            fast.deal(source)
            self.table = Table(Twin.of_deal(rules, source), Penalties())


@settings(max_examples=GAMES // 3)
@given(SETTINGS, SEEDS, st.sampled_from([1, 2]))
def test_a_batch_gives_the_observations_masks_and_rewards_of_the_environments(setting, seed, version):
    rules, seats = setting
    batch, sources = (
        fast.Batch(2, rules, seats, seed=seed, version=version),
        fast.deals(2, *setting, seed=seed),
    )
    episodes, rng = [TwinEpisode(rules, source, version) for source in sources], Random(seed)
    for _ in range(100):
        for game, episode in enumerate(episodes):
            observation, mask = episode.observe(episode.table.seat)
            assert batch.to_move[game] == episode.table.seat
            assert batch.observations[game].tolist() == observation.tolist()
            assert batch.masks[game].tolist() == mask.tolist()
        states = [episode.table.state for episode in episodes]
        actions = [action_of(s, any_move(s.legal.moves, rng).code & ~CALL) for s in states]
        where = rng.choice([None, [True, False]])
        rewards, done = batch.step(actions, where)
        for game, episode in enumerate(episodes):
            if where is None or where[game]:
                assert not episode.act(actions[game])
            assert done[game] == (episode.table.seat is None)
            assert rewards[game].tolist() == pytest.approx([episode.reward(seat) for seat in range(seats)])
            if done[game]:
                fast.deal(sources[game])
                episodes[game] = TwinEpisode(rules, sources[game], version)


@settings(max_examples=GAMES // 5)
@given(SETTINGS, SEEDS)
def test_random_action_plays_if_it_can_and_else_makes_the_default_move(setting, seed):
    game, rng = Game.new(*setting, seed=seed), Random(seed)
    while not game.over:
        s = game._state
        wanted = {action_of(s, move.code) for move in s.legal.plays or [s.legal.default]}
        assert fast.random_action(fast.copies(game, seed=rng.random())[0]) in wanted
        game.play(any_move(game.legal_moves(), rng))


def test_random_action_makes_each_of_many_plays_as_often():
    [state] = fast.copies(at("R1 R1 R2 R3 G5 W W4 B7 | G1"), seed=1)
    times = Counter(fast.random_action(state) for _ in range(12_000))
    assert sorted(times) == fast.legal(state)[:-1].tolist()
    assert all(880 < count < 1120 for count in times.values())


def test_a_seven_swaps_with_the_lowest_seat_by_default():
    game = play(at("RR G1 G2 | B1 | B2 | R7 Y1 Y2", seven_zero=True), "RR R7")
    assert str(table_for(game).state.legal.default) == "target:0"
    assert fast.random_action(fast.copies(game)[0]) == 144


def test_playouts_win_as_often_as_random_bots_do_on_the_engine():
    game, rng, wins = Game.new(Rules(hand_size=3), 3, seed=4), Random(0), [0, 0, 0]
    for _ in range(1500):
        s = game._state.copy()
        s.key = rng.randbytes(8)
        while s.places is None:
            make_move(s, rng.choice(s.legal.plays or [s.legal.default]).code | CALL)
        wins[s.winner] += 1
    rates = fast.playouts(game, 100_000, seed=1) / 100_000
    assert rates.tolist() == pytest.approx([count / 1500 for count in wins], abs=0.04)
    assert rates.max() - rates.min() > 0.15

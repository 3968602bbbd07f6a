import subprocess
import sys
from hashlib import sha256
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena_sdk import Bot, Game, Move, Rules, Turn
from arena_sdk.engine import PRESETS
from arena_sdk.learn import Encoder
from arena_sdk.learn.episode import Episode
from arena_sdk.player import Player
from arena_sdk.testing import turn_at
from tests.engine.positions import at, extra, play, table_for
from tests.engine.random_rules import any_move, rules_and_seats

ENCODER, SECOND = Encoder(version=1), Encoder(version=2)


def nonzero(turn):
    observation = ENCODER.observation(turn)
    parts = {
        name: {i: n for i, n in enumerate(observation[part]) if n} for name, part in ENCODER.parts.items()
    }
    return {name: numbers for name, numbers in parts.items() if numbers}


def turn_in(game):
    table = table_for(game)
    return Turn(Player(Bot, table.seat, len(game.hands), game.rules, 0), table.view(), 1, 0)


def turns_of(table, rng):
    """Plays at random, and yields each turn as a bot would get it."""
    s = table.state
    players = [Player(Bot, seat, len(s.hands), s.rules, 0) for seat in range(len(s.hands))]
    while table.seat is not None:
        turn = Turn(players[table.seat], table.view(), 1, 0)
        yield turn
        table.fault("crash") if rng.random() < 0.005 else table.answer(any_move(turn.legal, rng).code)


def test_an_observation_of_a_written_position():
    game = at("RR G1 G1 W B7 | W4 R9 R8 Y3 | G2 G3", top="R5", pile="B1 B2 B3 B4 B5")
    assert nonzero(turn_in(play(game, "RR draw W4:G"))) == {
        "hand": {27: 2, 46: 1, 52: 1},
        "top": {53: 1},
        "color": {2: 1},
        "color_before": {0: 1},
        "decision": {2: 1},
        "owed": {0: 4},
        "counts": {0: 3, 1: 3},
        "discards": {11: 1},
        "lacks": {0: 1},
    }


def test_cards_seen_in_the_next_seats_hand_are_known_until_they_are_played():
    game = play(at("WX G1 G2 | G0 R0 R1", **extra("peek")), "WX:G target:1 G0")
    assert nonzero(turn_in(game))["known"] == {0: 1, 1: 1}


def test_scores_are_in_percent_of_the_target_from_this_seat_on():
    turn = turn_in(play(at("R1 | W W", target=400), "R1"))
    assert nonzero(turn)["scores"] == {turn.seat: 25}


def test_a_target_is_numbered_by_its_place_in_the_order_of_play():
    turn = turn_in(play(at("RR G1 G2 | B1 | B2 | R7 Y1 Y2", seven_zero=True), "RR R7"))
    first = ENCODER.action_parts["target"].start
    assert [ENCODER.move(turn, first + place).target for place in range(3)] == [2, 1, 0]


def test_extra_cards_are_numbered_in_the_order_of_the_rules():
    rules = Rules(extra_cards=[{"name": "Z", "symbol": "WZ"}, {"name": "A", "symbol": "WA"}])
    turn = turn_at("WA WZ", top="R5", rules=rules)
    assert [ENCODER.action(turn, Move.parse(move)) for move in ("WZ:R", "WA:B!")] == [60, 67]


@pytest.mark.parametrize("action", [-1, 0, 60, 150, 151])
def test_an_action_that_is_not_legal_is_refused(action):
    with pytest.raises(ValueError, match="action"):
        ENCODER.move(turn_at("R1 G2", top="R5"), action)


def test_an_unknown_version_is_refused():
    with pytest.raises(ValueError, match="latest is 2"):
        Encoder(version=3)


@settings(max_examples=60)
@given(rules_and_seats(), st.integers(0, 2**32))
def test_a_bot_gets_the_numbers_of_the_environment_and_each_legal_move_has_one_action(setting, seed):
    # The bot's numbers come from what its seat was told, so the environment's hold no hidden card either.
    episode = Episode(*setting, 2, np.random.default_rng(seed))
    for turn in turns_of(episode.table, Random(seed)):
        observation, mask = episode.observe(turn.seat)
        assert observation.tolist() == list(SECOND.observation(turn))
        assert observation[: ENCODER.size].tolist() == list(ENCODER.observation(turn))
        assert mask.tolist() == list(ENCODER.mask(turn))
        actions = [ENCODER.action(turn, move) for move in turn.legal]
        assert sorted(actions) == mask.nonzero()[0].tolist()
        assert tuple(ENCODER.move(turn, action) for action in actions) == turn.legal


def test_turns_can_be_encoded_later_and_in_any_order():
    def turns():
        return turns_of(Episode(Rules(), 2, 1, np.random.default_rng(1)).table, Random(1))

    at_once = [ENCODER.observation(turn) for turn in turns()]
    assert [ENCODER.observation(turn) for turn in reversed(list(turns()))] == at_once[::-1]


def test_version_1_never_changes():
    digest = sha256()
    for preset in PRESETS:
        for turn in turns_of(table_for(Game.new(Rules.preset(preset), 3, seed=preset)), Random(preset)):
            digest.update(ENCODER.observation(turn) + ENCODER.mask(turn))
    assert (ENCODER.size, ENCODER.actions, digest.hexdigest()[:16]) == (305, 151, "1e8d36d4a33baf9a")


def test_version_2_never_changes():
    digest = sha256()
    for preset in PRESETS:
        for turn in turns_of(table_for(Game.new(Rules.preset(preset), 3, seed=preset)), Random(preset)):
            digest.update(SECOND.observation(turn))
    assert (SECOND.size, digest.hexdigest()[:16]) == (594, "ec799093a7a53381")


def test_version_2_counts_the_cards_that_can_be_of_a_colour_and_lists_the_last_moves():
    turn = turn_in(play(at("R1 RD R2 G6 G7 | B2 B3 B4", top="R5", pile="Y8 Y9 Y7"), "R1 draw RD"))
    parts = {name: list(SECOND.observation(turn)[part]) for name, part in SECOND.parts.items()}
    assert parts["may_hold"][:8] == [3, 3, 3, 3, 2, 6, 6, 6]  # Only the two penalty cards can be red.
    assert parts["may_hold_ranks"] == [6, 2, *[6] * 11]
    assert parts["habits"][:12] == [0, 2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0]
    moves = [np.flatnonzero(move).tolist() for move in np.reshape(parts["history"], (8, 22))]
    mine, theirs, red, rank, drew = 0, 1, 2, 6, 21
    assert moves == [[mine, red, rank + 12], [theirs, red, drew], [mine, red, rank + 1], *[[]] * 5]


def test_a_bot_needs_no_library_to_use_it():
    blocked = "import sys; sys.modules.update(numpy=None, gymnasium=None, pettingzoo=None)"
    use = "from arena_sdk.learn import *; print(Encoder(1).size); aec_env()"
    done = subprocess.run([sys.executable, "-c", f"{blocked}; {use}"], capture_output=True, text=True)
    assert done.stdout == f"{ENCODER.size}\n"
    assert "need the learn extra" in done.stderr

"""RLCard cannot be installed beside the rest, so these agents stand in for its own."""

import numpy as np
import pytest

from arena_sdk import Move, Rules
from arena_sdk.engine import PRESETS
from arena_sdk.learn import RLCardBot
from arena_sdk.testing import ask, play_games, turn_at


class Agent:
    def __init__(self, choose, use_raw):
        self.choose, self.use_raw = choose, use_raw

    def eval_step(self, state):
        self.state = state
        return self.choose(state), {}


def bot_with(choose, use_raw=True):
    return type("Adapted", (RLCardBot,), {"agent": Agent(choose, use_raw)})


def state_at(*position, **details):
    bot = bot_with(lambda state: state["raw_legal_actions"][0])
    ask(bot, turn_at(*position, **details))
    return bot.agent.state


def test_the_planes_hold_none_one_and_two_of_a_card_and_the_target():
    planes = state_at("G7 G7 YS W W", top="W4:G")["obs"]
    assert planes.shape == (4, 4, 15)
    assert [np.flatnonzero(plane).tolist() for plane in planes[1:]] == [[13, 28, 43, 55, 58], [22], [29]]
    assert (planes[:3].sum(axis=0) == 1).all()


def test_the_raw_state_has_rlcards_names():
    state = state_at("BD W", top="BR", others=[3], history="flip R5; 0 play W:B; 1 draw ?; 0 play BR")
    assert state["raw_obs"] == {
        "hand": ["b-draw_2", "r-wild"],
        "target": "b-reverse",
        "played_cards": ["r-5", "b-wild", "b-reverse"],
        "legal_actions": ["b-draw_2", "r-wild", "g-wild", "b-wild", "y-wild"],
        "num_cards": [2, 3],
        "num_players": 2,
        "current_player": 0,
    }
    assert state["action_record"] == [(0, "b-wild"), (1, "draw"), (0, "b-reverse")]


@pytest.mark.parametrize(("hand", "actions"), [("W4 G5 B1", [20]), ("W4 B1", [14, 29, 44, 59])])
def test_a_wild_draw_four_is_offered_only_when_nothing_else_fits(hand, actions):
    assert list(state_at(hand, top="R5")["legal_actions"]) == actions


@pytest.mark.parametrize(("action", "move"), [(np.int64(58), "W:Y"), (35, "B5"), (np.str_("g-wild"), "W:G")])
def test_an_action_becomes_its_move(action, move):
    bot = bot_with(lambda _: action, use_raw=isinstance(action, str))
    assert ask(bot, turn_at("W B5 B6", top="R5")) == Move.parse(move)


def test_an_action_that_was_not_offered_is_named():
    with pytest.raises(ValueError, match="chose 60"):
        ask(bot_with(lambda _: 60, use_raw=False), turn_at("R1 R2", top="R5"))


@pytest.mark.parametrize("preset", PRESETS)
def test_an_agent_plays_every_preset_and_a_seed_repeats_its_games(preset):
    choices = []

    def choose(state):
        choices.append(np.random.choice(list(state["legal_actions"])))
        return choices[-1]

    for _ in range(2):
        play_games([bot_with(choose, use_raw=False), "random", "random"], 2, rules=Rules.preset(preset))
    assert choices[: len(choices) // 2] == choices[len(choices) // 2 :] != []

"""Reading rule sets, and the presets of section 8."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena_sdk import Rules, RulesError
from tests.engine.positions import extra
from tests.engine.random_rules import rules_and_seats


def themed(theme, name, symbol, effect):
    card = {"name": name, "symbol": symbol, "count": 4, "points": 50, "effects": [effect]}
    return {"extra_cards": [card], "theme": theme}


DIFFERENCES = {
    "official": {},
    "sinhala": {"wild_four": "free", "draw_when": "no_match", "missed_uno": "gifts"}
    | {"refill": "turn_over", "finish": "play_on"},
    "armenian": {"dealer": "cut", "wild_four": "free", "draw_when": "no_match", "target": 500},
    "party": {"stacking": "same", "seven_zero": True, "jump_in": True},
    "batman": themed("batman", "Joker", "WJ", "order_draw 3"),
    "barbie": themed("barbie", "Friendship", "WF", "swap_hands"),
    "spider-man": themed("spider-man", "Spider-Sense", "WP", "peek"),
    "cars": {"theme": "cars"},
    "car-go": {"theme": "car-go"},
}


@pytest.mark.parametrize("name", DIFFERENCES)
def test_8_presets(name):
    assert Rules.preset(name).changes() == DIFFERENCES[name]


def test_8_a_theme_changes_no_rule():
    assert Rules.preset("car-go") == Rules()


def test_6_the_official_limits():
    assert (Rules().max_turns, Rules().max_rounds, Rules().target) == (2000, 200, None)


def test_a_presets_option_can_be_set_back():
    assert Rules.preset("armenian", target=None).target is None


def test_spelling_does_not_matter():
    written = Rules.preset(
        "Spider Man", draw_when="No-Match", jump_in="Yes", target=" 500", missed_uno="Draw  04"
    )
    assert written == Rules.preset(
        "spider-man", draw_when="no_match", jump_in=True, target=500, missed_uno="draw 4"
    )
    assert Rules(**extra("Others Draw 2", symbol="wx")) == Rules(**extra("others_draw 2"))


FIVE = [{"name": "A", "symbol": "WA", "count": 3}, {"name": "B", "symbol": "WB", "count": 2}]
CARD = ("extra_cards", 0)


@pytest.mark.parametrize(
    ("options", "path", "reason"),
    [
        ({"hand_size": 52}, ("hand_size",), "cannot deal 52 cards"),
        ({"hand_size": 0}, ("hand_size",), "whole number"),
        ({"hand_size": True}, ("hand_size",), "whole number"),
        ({"max_turns": 1.5}, ("max_turns",), "whole number"),
        ({"finish": "play_on", "target": 500}, ("target",), "nobody scores"),
        ({"stacking": True}, ("stacking",), "none, same or any"),
        ({"jump_in": "maybe"}, ("jump_in",), "true or false"),
        ({"missed_uno": "draw 21"}, ("missed_uno",), "from 1 to 20"),
        ({"stackng": "same"}, ("stackng",), 'Did you mean "stacking"'),
        ({"extra_cards": FIVE}, ("extra_cards", 1), "5 extra cards"),
        ({"extra_cards": FIVE[1:] * 2}, ("extra_cards", 1, "symbol"), "two extra cards"),
        ({"extra_cards": {"name": "A"}}, ("extra_cards",), "a list"),
        ({"extra_cards": ["WX"]}, CARD, "looks like"),
        ({"extra_cards": [{"name": "A"}]}, CARD, "needs a symbol"),
        (extra(symbol="W4"), (*CARD, "symbol"), "capital letter"),
        (extra(name="a\x1b[2J"), (*CARD, "name"), "one line"),
        (extra(count=5), (*CARD, "count"), "from 1 to 4"),
        (extra(colour="red"), (*CARD, "colour"), "unknown key"),
        (extra("skip", "explode"), (*CARD, "effects", 1), 'unknown effect "explode"'),
        (extra("skip 2"), (*CARD, "effects", 0), "takes no number"),
        (extra("next_draws"), (*CARD, "effects", 0), "needs a number"),
        (extra(*["skip"] * 9), (*CARD, "effects"), "at most 8"),
    ],
)
def test_an_impossible_setting_is_refused_with_its_place_and_reason(options, path, reason):
    with pytest.raises(RulesError, match=reason) as refusal:
        Rules.preset("official", **options)
    assert refusal.value.path == path


def test_an_unknown_preset_gets_a_suggestion():
    with pytest.raises(RulesError, match='Did you mean "party"'):
        Rules.preset("prty")


@settings(max_examples=50)
@given(rules_and_seats())
def test_rules_survive_json(setting):
    rules, _ = setting
    assert Rules.from_dict(json.loads(json.dumps(rules.to_dict()))) == rules
    assert Rules.from_dict(rules.changes()) == rules


WORDS = st.sampled_from(["name", "symbol", "count", "points", "effects", "WX", "draw 2", "none", "skip"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner),
    max_leaves=6,
)


@settings(max_examples=300)
@given(st.sampled_from(list(Rules().to_dict())), VALUES, WORDS)
def test_any_value_is_read_or_refused(option, value, key):
    for options in ({option: value}, {"extra_cards": [{"name": "A", "symbol": "WA", key: value}]}):
        try:
            rules = Rules.from_dict(options)
        except RulesError:
            continue
        assert Rules.from_dict(rules.to_dict()) == rules

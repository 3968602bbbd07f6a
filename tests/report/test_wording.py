import pytest

from arena.report.wording import rules_in_brief
from arena_sdk.engine import PRESETS, Rules

IN_BRIEF = {
    "official": "Official rules",
    "sinhala": "Sinhala rules: no challenges, play if you can, gifts for a missed UNO, no reshuffle, "
    "play for every place",
    "armenian": "Armenian rules: cut for the deal, no challenges, play if you can, play to 500 points",
    "party": "Party rules: stacking, seven-zero, jump-in",
    "batman": "Batman rules: Joker cards",
    "barbie": "Barbie rules: Friendship cards",
    "spider-man": "Spider-Man rules: Spider-Sense cards",
    "cars": "Official rules",  # a theme changes no rule
    "car-go": "Official rules",
}
HOUSE_RULES = [
    ("hand_size", 5, "5-card hands"),
    ("dealer", "cut", "cut for the deal"),
    ("wild_four", "free", "no challenges"),
    ("wild_four", "strict", "no bluffing"),
    ("draw_when", "no_match", "play if you can"),
    ("draw_until_playable", True, "draw until playable"),
    ("play_drawn", "must", "must play a drawn card"),
    ("play_drawn", "never", "never play a drawn card"),
    ("missed_uno", "draw 4", "draw 4 for a missed UNO"),
    ("missed_uno", "gifts", "gifts for a missed UNO"),
    ("missed_uno", "none", "no UNO penalty"),
    ("refill", "turn_over", "no reshuffle"),
    ("finish", "play_on", "play for every place"),
    ("target", 1000, "play to 1,000 points"),
    ("scoring", "own", "lowest score wins"),
    ("stacking", "same", "stacking"),
    ("stacking", "any", "mixed stacking"),
    ("seven_zero", True, "seven-zero"),
    ("jump_in", True, "jump-in"),
    ("extra_cards", [{"name": "{0}", "symbol": "WX"}, {"name": "Spy", "symbol": "WS"}], "{0} and Spy cards"),
    ("max_turns", 50, "turn limit 50"),
    ("max_rounds", 3, "round limit 3"),
]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_is_named_with_its_options(preset):
    assert rules_in_brief(Rules.preset(preset)) == IN_BRIEF[preset]


@pytest.mark.parametrize(("option", "value", "words"), HOUSE_RULES)
def test_rules_that_equal_no_preset_are_house_rules(option, value, words):
    assert rules_in_brief(Rules.from_dict({option: value})) == f"House rules: {words}"


def test_every_option_has_words():
    assert {option for option, _, _ in HOUSE_RULES} == Rules().to_dict().keys() - {"theme"}


def test_a_changed_preset_loses_its_name():
    rules = Rules.preset("party", hand_size=5)
    assert rules_in_brief(rules) == "House rules: 5-card hands, stacking, seven-zero, jump-in"


def test_a_preset_keeps_its_name_under_another_theme():
    assert rules_in_brief(Rules.preset("party", theme="cars")) == IN_BRIEF["party"]

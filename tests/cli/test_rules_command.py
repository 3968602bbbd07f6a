import pytest

from arena.cli.show.rules import list_presets, rule_sheet
from arena_sdk import Rules
from arena_sdk.engine import PRESETS
from tests.engine.positions import extra
from tests.engine.random_rules import OPTIONS


def words(sheet):
    return " ".join(sheet.split())


def test_it_lists_every_preset(arena):
    assert [
        line.split()[0] for line in arena("rules").stdout.split("\n\n")[0].splitlines() if line[0] != " "
    ] == [*PRESETS]


def test_it_takes_the_mapping_of_a_ladder(arena):
    sheet = words(arena("rules", "{preset: batman, target: 1500, scoring: own}").stdout)
    for phrase in ("112 cards", "Joker (WJ, 4 in the deck", "up to 3 cards", "reaches 1,500", "lowest total"):
        assert phrase in sheet


def test_an_unknown_preset_is_refused_with_a_suggestion(arena):
    assert 'Did you mean "party"?' in arena("rules", "prty", code=2).stderr


@pytest.mark.parametrize("option", [*OPTIONS, "hand_size", "target"])
def test_each_value_of_an_option_has_words_of_its_own(option):
    values = OPTIONS.get(option, [3, 7])
    assert len({rule_sheet(Rules(**{"target": 500, option: value})) for value in values}) == len(values)


def test_playing_on_and_each_effect_have_words_of_their_own():
    effects = ["skip", "reverse", "swap_hands", "peek", "shuffle_hands"]
    effects += [f"{name} {count}" for name in ("next_draws", "others_draw", "order_draw") for count in (1, 2)]
    settings = [{}, {"finish": "play_on"}, extra(), *map(extra, effects)]
    assert len({rule_sheet(Rules(**setting)) for setting in settings}) == len(settings)


def test_it_fits_a_narrow_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    assert max(map(len, (list_presets() + "\n" + rule_sheet(Rules.preset("party"))).splitlines())) <= 50

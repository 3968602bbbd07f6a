import time
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.config.settings import Limits, Settings
from arena.config.stored import settings_from_json, settings_to_json
from arena.config.terms import parse_limits, parse_rules, show_limits
from arena.config.units import parse_moment
from arena.errors import InputError
from arena_sdk.engine import PRESETS, Penalties, Rules

STORM = """rules:
  preset: official
  extra_cards:
    - name: Storm
      symbol: WX
      count: 4
      effects:
        - others_draw 1
        - reverse
"""


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_by_name(load, preset):
    assert load(f"rules: {preset.upper()}").settings.rules == parse_rules(preset) == Rules.preset(preset)


@pytest.mark.parametrize(
    "text",
    ["{preset: party, target: 500}", "preset: party, target: 500", "Preset: Party\ntarget: '500'"],
)
def test_the_option_takes_the_ladders_mapping(text):
    assert parse_rules(text) == Rules.preset("party", target=500)


def test_null_takes_a_presets_target_away():
    assert parse_rules("{preset: armenian, target: null}").target is None


def test_an_extra_card(load):
    (card,) = load(STORM).settings.rules.extra_cards
    assert (card.name, card.symbol, card.count, card.points) == ("Storm", "WX", 4, 50)
    assert card.effects == ("others_draw 1", "reverse")


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        ("seats: 10\nrules:\n  stacking: same\n  hand_size: 11", 4, "cannot deal 11 cards to each of 10"),
        ("rules:\n  stacking: same\n  hand_size: 60", 3, "cannot deal 60"),
        ("rules:\n  finish: play_on\n  target: 500", 3, "cannot have a target"),
        ("rules:\n  preset: armenian\n  finish: play_on", 2, "cannot have a target"),
        (STORM + "    - {name: Calm, symbol: WY, effects: [skip]}", 10, "5 extra cards"),
        (STORM.replace("count: 4", "count: 5"), 6, "from 1 to 4"),
        (STORM.replace("reverse", "revers"), 9, 'unknown effect "revers". Did you mean "reverse"?'),
        (STORM.replace("symbol", "sybmol"), 5, 'Did you mean "symbol"?'),
        ("rules:\n  preset: party\n  stacking: lots", 3, "none, same or any"),
        ("rules:\n  preset: party\n  stackng: any", 3, 'Did you mean "stacking"?'),
        ("name: a\nrules: partie", 2, 'Did you mean "party"?'),
        ("rules: [party]", 1, "not a list"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_an_impossible_setting_is_refused_with_its_line(refusal, text, line, reason):
    message = refusal(text)
    assert message.startswith(f"ladder.yaml:{line}: ")
    assert reason in message


@pytest.mark.parametrize("text", ["{hand_size: 60}", "{preset: party", "nonsense", ""])
def test_a_refusal_names_the_option(text):
    with pytest.raises(InputError, match=r"^rules: "):
        parse_rules(text)


def test_limits_change_only_what_they_name():
    assert parse_limits("tables: 1", Limits(cpus=2)) == Limits(cpus=2, tables=1)


@given(st.integers(1, 3_600_000), st.integers(2**24, 2**40))
def test_limits_are_shown_as_they_can_be_written(milliseconds, memory):
    limits = Limits(move_time=milliseconds / 1000, memory=memory)
    assert parse_limits("\n".join(map(": ".join, show_limits(limits).items()))) == limits


@pytest.fixture
def two_hours_east(monkeypatch):
    with monkeypatch.context() as patched:
        patched.setenv("TZ", "EET-2")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.usefixtures("two_hours_east")
@pytest.mark.parametrize(
    ("text", "utc"),
    [
        ("2031-05-31", (21, 59, 59)),
        ("2031/5/31", (21, 59, 59)),
        ("2031.05.31", (21, 59, 59)),
        ("2031-05-31 UTC", (23, 59, 59)),
        ("2031-05-31 18:00", (16,)),
        ("2031-5-31 9:00", (7,)),
        ("2031-05-31T18:00:00Z", (18,)),
        ("2031-05-31 18:00 utc", (18,)),
        ("2031-05-31 18:00 +05:30", (12, 30)),
    ],
)
def test_a_date_is_the_end_of_that_day_and_a_time_is_local(text, utc):
    assert parse_moment(text) == datetime(2031, 5, 31, *utc, tzinfo=UTC)


def test_stored_settings_leave_out_defaults_and_the_theme():
    assert settings_to_json(Settings(Rules.preset("cars"), limits=Limits(cpus=1))) == "{}"
    assert settings_to_json(Settings(limits=Limits(cpus=2))) == settings_to_json(
        Settings(limits=Limits(cpus=2.0))
    )


@pytest.mark.parametrize("preset", PRESETS)
def test_stored_settings_read_back(preset):
    settings = Settings(Rules.preset(preset), 5, Limits(move_time=0.25), Penalties(illegal="forfeit"))
    assert settings_from_json(settings_to_json(settings)) == settings


@pytest.mark.parametrize("text", ["[]", '{"limits": {"gpus": 1}}', '{"rules": {"flip": true}}'])
def test_settings_of_a_newer_version_are_not_guessed_at(text):
    with pytest.raises(ValueError, match=r"newer version|unknown rule"):
        settings_from_json(text)

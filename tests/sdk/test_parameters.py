"""How the text of `--set` becomes a class attribute."""

from dataclasses import dataclass

import pytest

from arena_sdk import Bot, Color
from arena_sdk.parameters import Parameters, Refused


def with_default(default):
    return type("Mine", (Bot,), {"x": default})


@pytest.mark.parametrize(
    ("default", "text", "value"),
    [
        (1, "3", 3),
        (1, "3.2", 3.2),
        (1, "1e3", 1000),
        (1.5, "3", 3.0),
        (1.5, "-inf", float("-inf")),
        (True, "No", False),
        (False, "1", True),
        ("a", "3", "3"),
        ("a", "", ""),
        (Color.RED, "blue", Color.BLUE),
        (None, "3", 3),
        (None, "true", True),
        (None, "none", None),
        (None, "weights.npz", "weights.npz"),
        ((1, 2), "[3, 4.5]", (3, 4.5)),
        ([1], "3,4", [3, 4]),
        ({"a": 1}, '{"b": true}', {"b": True}),
    ],
)
def test_a_value_follows_the_type_of_the_default(default, text, value):
    bot = with_default(default)
    parameters = Parameters(bot)
    parameters.set({"x": text})
    assert (bot.x, type(bot.x)) == (value, type(value))
    parameters.set(parameters.defaults())
    assert (bot.x, type(bot.x)) == (default, type(default))


@pytest.mark.parametrize(
    ("default", "text", "message"),
    [
        (1, "many", 'Mine.x takes a number, not "many"'),
        (1.0, "nan", "takes a number"),
        (True, "2", "takes true or false"),
        (Color.RED, "pink", "takes one of RED"),
        ((1, 2), "3", r"takes a tuple such as \(1, 2\)"),
        (print, "3", "Mine.x cannot be set"),
        ((print,), "[]", "Mine.x cannot be set"),
    ],
)
def test_a_value_that_does_not_suit_is_refused(default, text, message):
    with pytest.raises(Refused, match=message):
        Parameters(with_default(default)).set({"x": text})


def test_a_bot_with_no_attributes_is_told_how_to_add_one():
    with pytest.raises(Refused, match="Add a line such as `y = 1`"):
        Parameters(type("Mine", (Bot,), {})).set({"y": "1"})


def test_a_field_of_a_dataclass_is_refused_since_init_would_undo_it():
    @dataclass
    class Mine(Bot):
        x: int = 1

    with pytest.raises(Refused, match="ClassVar"):
        Parameters(Mine).set({"x": "2"})


def test_an_inherited_attribute_is_set_where_it_was_written():
    base = with_default(1)
    bot = type("Child", (base,), {})
    Parameters(bot).set({"x": "2", "calls_uno": "false"})
    assert (base.x, bot.x, bot.calls_uno, Bot.calls_uno) == (2, 2, False, True)


@pytest.mark.parametrize(("source", "changeable"), [("", ["alone"]), ("print(vars(cls))", [])])
def test_what_on_load_reads_or_writes_is_not_changeable(tmp_path, source, changeable):
    class Mine(Bot):
        read = written = alone = 1

        @classmethod
        def on_load(cls):
            cls.written = cls().read * 2

    (tmp_path / "bot.py").write_text(source)
    parameters = Parameters(Mine)
    parameters.set({"read": "5", "written": "6", "alone": "7"})
    parameters.load(tmp_path)
    assert parameters.changeable == changeable
    assert [vars(Mine)[name] for name in ("read", "written", "alone")] == [5, 10, 7]

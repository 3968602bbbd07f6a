"""The ranges, and the optimiser on scores that are made up."""

import math
import random

import pytest

from arena.api.tuning.space import chosen, space_of
from arena.errors import InputError
from arena.matches.tune.search import Generation, Search


def searched(param, start, worth, generations, seed=0):
    """`worth` gives a setting's true share of wins, or None if it cannot play. The noise is that of games."""
    search, rng = Search(space_of(param), start, str(seed)), random.Random(seed)
    for _ in range(generations):
        points, noise = search.ask(), 0.25 / math.sqrt(search.games_for_each)
        true = [worth(search.space.setting(point)) for point in points]
        search.tell(Generation(points, [each and each + rng.gauss(0, noise) for each in true], 0))
    return search


@pytest.mark.parametrize(
    ("values", "lowest", "middle", "highest"),
    [
        ("0:10", "0", "5", "10"),
        (" -1.5 : 1e0 ", "-1.5", "-0.25", "1"),
        ("1..3", "1", "2", "3"),
        ("-3..-1", "-3", "-2", "-1"),
        ("0.0001:1:LOG", "0.0001", "0.01", "1"),
        ("1..1000:log", "1", "22", "1000"),
        ((0, 0.5), "0", "0.25", "0.5"),
        (range(5), "0", "2", "4"),
    ],
)
def test_a_range_covers_its_ends_and_finds_a_value_again(values, lowest, middle, highest):
    space = space_of({"x": values})
    assert [space.setting([at])["x"] for at in (0, 0.5, 1)] == [lowest, middle, highest]
    for value in (lowest, middle, highest):
        assert space.setting(space.point({"x": value})) == {"x": value}


@pytest.mark.parametrize(
    ("param", "message"),
    [
        ([], "name a parameter"),
        ("x", "'x' has no value"),
        ("x=3", "only one value"),
        ("x=0-10", "only one value"),
        ("x=a:b", "cannot be read"),
        ("x=0:10:2", "cannot be read"),
        ("x=0...5", "cannot be read"),
        ("x=0:nan", "cannot be read"),
        ("x=5:1", "from a lower number"),
        ("x=0:inf", "from a lower number"),
        ("x=0.5..3", "its ends are not"),
        ("x=0:1:log", "above 0"),
        (["x=0:1", "x=0:2"], "given twice"),
        ({"x": list(range(21))}, "the limit is 20"),
        ({f"x{n}": (0, 1) for n in range(99)} | {"y": [1, 2]}, "limit of 100"),
        ({"x": ("a", "b")}, "a list of choices"),
        (None, "param must be a dict"),
    ],
)
def test_a_bad_range_is_refused(param, message):
    with pytest.raises(InputError, match=message):
        space_of(param)


def test_a_caller_gets_back_the_object_that_it_offered():
    assert chosen({"x": ["1", "2"], "y": [(1, 2), None]}, {"x": "2", "y": "[1, 2]"}) == {
        "x": "2",
        "y": (1, 2),
    }


@pytest.mark.parametrize("seed", range(3))
def test_it_finds_a_number_a_whole_number_and_a_choice_through_noise(seed):
    def worth(setting):
        misses = (float(setting["x"]) - 3.2) ** 2 / 200 + abs(int(setting["n"]) - 6) / 50
        return 0.5 - misses - 0.02 * (setting["way"] != "b")

    best = searched(
        ["x=0:10", "n=1..8", "way=a,b,c"], {"x": "10", "n": "1", "way": "a"}, worth, 35, seed
    ).best
    assert (float(best["x"]), best["n"], best["way"]) == (pytest.approx(3.2, abs=0.6), "6", "b")


def test_where_nearly_all_settings_fail_it_finds_the_few_near_the_bots_own():
    def worth(setting):
        return None if (depth := int(setting["depth"])) > 30 else 0.3 + depth / 200

    assert 15 <= int(searched("depth=1..1000", {"depth": "5"}, worth, 30).best["depth"]) <= 30


@pytest.mark.parametrize("param", ["x=0:1", "x=a,b", "x=0..1"])
def test_a_long_search_with_nothing_to_find_keeps_trying_settings(param):
    search = Search(space_of(param), {}, "7")
    tried = []
    for _ in range(150):
        points = search.ask()
        tried.append({search.space.setting(point)["x"] for point in points})
        search.tell(Generation(points, [0.5] * len(points), 0))
    assert len(set().union(*tried[-30:])) > 1

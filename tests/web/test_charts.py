from hypothesis import given
from hypothesis import strategies as st

from arena.formats.types import Pairing, Round
from arena.record.identity import Version
from arena.stats.estimate import Estimate
from arena.web.charts import Scale, bracket, shade


@given(st.lists(st.tuples(st.floats(-3000, 3000), st.floats(0, 900)), max_size=4))
def test_a_scale_holds_every_interval_with_few_ticks(intervals):
    estimates = [Estimate(value, value - reach, value + reach) for value, reach in intervals]
    scale = Scale.around(0, [None, *estimates], 5)
    assert 2 <= len(scale.ticks) <= 7
    for end in (0, *(end for each in estimates for end in (each.low, each.high))):
        assert 0 <= float(scale.at(end).removesuffix("%")) <= 100


def test_a_scale_of_shares_ends_at_the_whole():
    scale = Scale.around(0.5, [Estimate(0.5, 0.0, 1.0)], 0.01)
    assert [f"{tick:.0%}" for tick in scale.ticks] == ["0%", "20%", "40%", "60%", "80%", "100%"]


def test_only_a_share_beyond_noise_has_a_colour():
    shares = [Estimate(0.8, 0.4, 0.9), Estimate(0.51, 0.505, 0.515), Estimate(0.1, 0.05, 0.2)]
    assert list(map(shade, shares)) == ["even", "ahead-1", "behind-5"]


def table(names, through=1):
    bots = tuple(map(Version, names))
    return Pairing(bots, (0,) * len(bots), 0, decided=True, through=bots[:through])


def drawn(branch):
    return ("".join(bot.name for bot in branch.bots), *map(drawn, branch.feeders))


def test_each_table_of_a_bracket_hangs_on_the_one_that_its_winner_went_to():
    rounds = [
        Round("First", (table("de"), table("bg"), table("cf")), byes=(Version("a"),)),
        Round("Second", (table("da"), table("bc"))),
        Round("Final", (table("bd"),)),
    ]
    assert list(map(drawn, bracket(rounds))) == [("bd", ("da", ("a",), ("de",)), ("bc", ("bg",), ("cf",)))]


def test_a_table_whose_bots_part_is_drawn_once():
    first = tuple(table(names, through=2) for names in ("abcd", "efgh", "ijkl", "mnop"))
    rounds = [Round("First", first), Round("Second", (table("afin"), table("bejm")))]
    assert list(map(drawn, bracket(rounds))) == [
        ("afin", ("abcd",), ("ijkl",)),
        ("bejm", ("efgh",), ("mnop",)),
    ]

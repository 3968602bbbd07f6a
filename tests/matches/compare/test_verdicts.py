import pytest

from arena.matches.compare.design import Design
from arena.matches.compare.question import Question
from arena.matches.compare.sequential_test import SequentialTest
from arena.matches.compare.totals import Totals
from arena.matches.spec import match_spec
from arena.report.comparison_text import describe_progress
from arena.stats.tally import Tally

SEEDED = ("--seed", "1", "--json")


@pytest.mark.parametrize(
    ("wins", "verdict", "words"),
    [
        (0.7, "stronger", "new is stronger than old."),
        (0.3, "weaker", "new is weaker than old."),
        (0.5, "equal", "new and old are equal, within 5 points."),
    ],
)
def test_it_plays_until_the_verdict_is_clear(compare, design, wins, verdict, words):
    result = compare("--margin", "5%", *design.options, *SEEDED, wins=wins).json

    assert (result["verdict"], result["ending"], result["margin"]) == (verdict, "answered", 5)
    assert result["edge_low"] < 100 * (wins - 0.5) < result["edge_high"]
    assert sum(row["wins"] for row in result["standings"]) == result["games"] < 5000
    assert compare("--margin", "5", "--seed", "1", wins=wins).out.startswith(f"Verdict: {words}\n")


@pytest.mark.parametrize(("most", "games", "wins"), [(1, 1, 1), (3, 2, 0), (450, 450, 0.5)])
def test_it_is_undecided_at_the_most_games(compare, most, games, wins):
    result = compare("--max-games", str(most), *SEEDED, wins=wins).json
    assert (result["verdict"], result["ending"], result["games"]) == ("undecided", "max_games", games)


def test_without_time_for_a_game_nothing_is_known(compare, monkeypatch):
    monkeypatch.setattr("arena.execution.dispatcher.Dispatcher.out_of_time", True)
    result = compare("--for", "1s", "--json").json

    assert (result["verdict"], result["ending"], result["games"], result["edge"]) == (
        "undecided",
        "time",
        0,
        None,
    )
    assert compare("--for", "1s").out == "Verdict: undecided, since the time ran out.\n"


def test_the_workers_and_their_order_change_nothing(compare, design):
    alone, many = (compare(*design.options, *SEEDED, wins=0.55, workers=workers).json for workers in (1, 7))
    assert alone == many
    assert alone["games"] > 500


@pytest.mark.parametrize("first_unplayed", [0, 90])
@pytest.mark.parametrize(("position", "name"), [(0, "new"), (1, "old")])
def test_a_bot_that_cannot_play_gives_no_verdict(compare, design, position, name, first_unplayed):
    done = compare(*design.options, *SEEDED, wins=position, broken=(position, first_unplayed), code=2)

    assert (done.json["verdict"], done.json["ending"]) == ("undecided", "broken_bot")
    assert done.json["deals"] == first_unplayed or (done.json["paired"] and done.json["deals"] == 0)
    assert "it did not start" in done.err
    assert f"error: {name} cannot play" in done.err


@pytest.mark.parametrize(
    ("wins", "options", "code", "words"),
    [
        (0.5, [], 0, "Check passed: new is not worse than old by more than 5 points."),
        (0.3, [], 3, "Check failed: new is worse than old, by more than 5 points."),
        (
            0.5,
            ["--max-games", "200"],
            3,
            "Check failed: the limit of 200 games was reached before new was shown",
        ),
    ],
)
def test_a_check_passes_only_once_new_is_shown_to_be_no_worse(compare, wins, options, code, words):
    assert compare("--check", "--margin", "5", "--seed", "1", *options, wins=wins, code=code).out.startswith(
        words
    )


def test_a_check_does_not_wait_for_a_verdict(compare):
    result = compare("--check", "--margin", "15", "--unpaired", *SEEDED, wins=0.58).json
    assert (result["passed"], result["verdict"]) == (True, "undecided")


@pytest.mark.parametrize("kind", ["illegal", "crash"])
def test_a_check_fails_at_the_first_fault_of_new(compare, design, kind):
    result = compare("--check", *design.options, *SEEDED, wins=1, faults={17: (0, kind)}, code=3).json
    assert (result["passed"], result["ending"], result["games"]) == (False, "fault", 18 * design.games)


def test_a_check_does_not_pass_over_a_fault_that_it_has_seen(compare, design):
    done = compare("--check", *design.options, *SEEDED, wins=1, faults={170: (0, "crash")}, workers=1, code=3)
    assert (done.json["ending"], done.json["games"]) == ("fault", 171 * design.games)
    assert "new crashed" in done.err


@pytest.mark.parametrize("fault", [(0, "timeout"), (1, "crash")])
def test_a_check_survives_a_timeout_and_the_faults_of_old(compare, fault):
    done = compare("--check", *SEEDED, wins=1, faults={17: fault})
    assert done.json["passed"]
    assert "for the test" in done.err


@pytest.mark.parametrize(("position", "code"), [(0, 3), (1, 2)])
def test_a_check_never_passes_with_a_bot_that_cannot_play(compare, position, code):
    assert compare("--check", *SEEDED, wins=1, broken=(position, 90), code=code).json["passed"] is False


@pytest.mark.parametrize("options", [["--unpaired"], [], ["--field", "random"]])
def test_precision_plays_on_after_the_verdict(compare, options):
    quick, exact = (compare(*options, *more, *SEEDED, wins=0.8).json for more in ([], ["--precision", "4"]))

    assert quick["verdict"] == exact["verdict"] == "stronger"
    assert quick["edge_high"] - quick["edge_low"] > 8
    assert 3.5 < max(exact["edge_high"] - exact["edge"], exact["edge"] - exact["edge_low"]) <= 4


def test_it_says_when_the_precision_was_not_reached(compare):
    lines = compare("--precision", "1", "--max-games", "400", wins=0.9).out.splitlines()

    assert lines[0] == "Verdict: new is stronger than old."
    assert lines[2] == "That is less exact than 1 point, since the limit of 400 games was reached."


@pytest.mark.parametrize(
    ("options", "deals"),
    [([], 300), (["--seats", "4"], 384), (["--against", "random"], 288), (["--field", "random"], 550)],
)
def test_bots_that_never_differ_are_told_so(compare, options, deals):
    out = compare(*options, "--seed", "1", alike=True).out
    assert out.startswith(f"Verdict: new and old are equal. They never differed in {deals} deals.\n")


def test_a_field_gives_one_verdict_and_a_row_for_each_opponent(compare):
    done = compare("--field", "random", "tactician", "old", "--seats", "4", *SEEDED, wins=0.7)
    result, rows = done.json, done.json["field"]

    assert (result["verdict"], result["new"], result["old"]) == ("stronger", "new", "old")
    assert [row["opponent"] for row in rows] == ["random", "tactician", "old"]
    assert {6 * row["deals"] for row in rows} == {result["games"]}
    assert all(each["edge_low"] < 70 - 50 < each["edge_high"] for each in (result, *rows))
    assert sum(row["new_wins"] - row["old_wins"] for row in rows) / result["deals"] == pytest.approx(
        result["edge"] / 100, abs=1e-4
    )
    assert {(len(block.lineup), len(set(block.lineup[1:]))) for block in done.blocks} == {(4, 1)}


def test_a_check_with_a_field_fails_for_the_faults_of_new_alone(compare):
    check = ("--check", "--field", "random", *SEEDED)

    assert compare(*check, wins=1, faults={3: (1, "crash")}).json["passed"]
    assert compare(*check, wins=1, faults={3: (0, "crash")}, code=3).json["ending"] == "fault"


def test_old_takes_the_further_seats(compare):
    result = compare("--seats", "4", *SEEDED, wins=0.4).json

    assert sorted(row["bot"] for row in result["standings"]) == ["new", "old-1", "old-2", "old-3"]
    assert (result["verdict"], result["old"]) == ("stronger", "old")
    assert result["edge_low"] < 40 - 25 < result["edge_high"]


@pytest.mark.parametrize(
    ("options", "others"),
    [
        (["--against", "random", "tactician"], ["random", "tactician"]),
        (["--against=random", "--against", "tactician"], ["random", "tactician"]),
        (["--against", "random", "--seats", "4"], ["random-1", "random-2"]),
    ],
)
def test_other_bots_may_take_the_further_seats(compare, options, others):
    result = compare(*options, *SEEDED, "--precision", "3", wins=0.7).json

    assert sorted(row["bot"] for row in result["standings"]) == ["new", "old", *others]
    assert result["edge"] == pytest.approx((70 - 10) / 2, abs=3)


def test_a_ladder_lends_its_seats_and_rules(compare, tmp_path):
    (tmp_path / "ladder.yaml").write_text("seats: 3\nrules: party\n")
    with_it, without = (compare(*more, *SEEDED, wins=1).json for more in (["--ladder", "ladder.yaml"], []))

    assert (with_it["seats"], with_it["rules"]["jump_in"]) == (3, True)
    assert (without["seats"], without["rules"]["jump_in"]) == (2, False)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        *((["--margin", margin], "--margin must be 0 to 50") for margin in ("nan", "-1", "51", "", "one")),
        (["--seats", "3", "--against", "random", "random"], "--seats must be 4 or more"),
        (["--against", *["random"] * 9], "at most 8 bots"),
        (["--for", "soon"], "--for"),
        *((["--precision", points], "--precision must be 0.01 to 50") for points in ("0", "nan", "fine")),
        (["--field", *["random"] * 21], "--field takes at most 20 bots"),
        (["--field", "random", "--against", "random"], "no bot can sit with both"),
        (["--field", "random", "--unpaired"], "cannot be unpaired"),
        (["--field", "random", "random", "--max-games", "3"], "--max-games must be 4 or more"),
    ],
)
def test_bad_options_are_refused_before_any_game(compare, options, words):
    done = compare(*options, code=2)
    assert words in done.err
    assert not done.blocks


def test_progress_shows_the_edge_and_the_time_to_a_verdict():
    spec = match_spec(
        ["random"] * 2, None, rules=None, limits=None, seed="1", sandbox="process", notify=print
    )
    totals = Totals((Tally.of_places([[1, 2], [2, 1]], times=[5050, 4950]),))
    test = SequentialTest(Design.of("unpaired", spec), Question(), print, totals)
    line, needed = describe_progress(test, rate=100, seconds_left=3600)

    assert line == "10,000 games, edge +0.50 points (-1.04 to +2.04), about 2 min left"
    assert needed == pytest.approx(24_000, rel=0.02)
    assert describe_progress(test, rate=100, seconds_left=30)[0].endswith("about 30 s left")


@pytest.mark.parametrize(
    ("options", "alike", "advised"),
    [
        (("--seats", "5"), False, True),
        (("--seats", "5"), True, False),
        (("--seats", "4"), False, False),
        (("--seats", "5", "--against", "random"), False, False),
        (("--seats", "5", "--unpaired"), False, False),
    ],
)
def test_unpaired_games_are_advised_only_for_unlike_bots_at_many_tables(compare, options, alike, advised):
    assert ("--unpaired is faster" in compare("--max-games", "100", *options, alike=alike).out) == advised

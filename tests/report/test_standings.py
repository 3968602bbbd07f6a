import hashlib
import json
from itertools import combinations

import pytest

from arena.cli.show.tables import width_of
from arena.config.settings import Settings
from arena.store.entries import EntryStatus
from arena_sdk import Rules
from tests.store.playing import SEED, enter, fill, games, unplayed


@pytest.fixture
def standings(organiser):
    def read(*arguments):
        text = organiser("standings", "--json", *arguments).stdout
        result = json.loads(text, parse_constant=pytest.fail)
        return result | {"of": {row["bot"]: row for row in result["standings"]}}

    return read


@pytest.fixture
def league(store):
    """Ann and Bob play alike, and Cy plays badly. Bob has a timeout in each game against Cy."""
    fill(store, ["ann", "bob"], 40)
    fill(store, ["ann", "cy"], 40, weak=["cy"])
    fill(store, ["bob", "cy"], 40, weak=["cy"], faulty=["bob"])


def test_before_any_game_the_listed_bots_are_unknown_and_no_store_is_made(organiser, configure, standings):
    configure("bots: [random, tactician]")
    result = standings()

    assert (result["games"], result["sandbox"]) == (0, None)
    assert [(row["bot"], row["rating"], row["games"]) for row in result["standings"]] == [
        ("random", None, 0),
        ("tactician", None, 0),
    ]
    assert result["seed_hash"] == hashlib.sha256(SEED.encode()).hexdigest()
    assert organiser("standings").stdout.count("unknown") == 2
    assert not (organiser.folder / ".arena").exists()


def test_an_empty_ladder_says_how_to_begin(organiser):
    assert "arena submit" in organiser("standings", "--head-to-head").stdout


@pytest.mark.parametrize("count", [1, 20])
def test_all_wins_and_all_losses_give_finite_ratings(store, standings, count):
    won = [game for game in games(range(80)) if game.seating[game.winner] == 0]
    store.games.add(fill(store, ["ann", "bob"], 0), won[:count])
    ann, bob = standings()["standings"]

    assert (ann["bot"], ann["wins"], bob["wins"]) == ("ann", count, 0)
    assert ann["rating_low"] < ann["rating"] == -bob["rating"] < ann["rating_high"] < 5000


def test_equals_are_marked_and_the_weak_bot_is_told_apart(league, standings, organiser):
    rows = standings()["standings"]

    assert rows[2]["bot"] == "cy"
    assert [(row["rank"], row["tie_group"], row["tied_with_above"]) for row in rows] == [
        (1, 1, False),
        (2, 1, True),
        (3, 2, False),
    ]
    assert "≈2" in organiser("standings").stdout


def test_the_figures_are_those_of_the_games(league, standings, organiser):
    seats = [(game, game["seats"].index("bob")) for game in organiser.games() if "bob" in game["seats"]]
    bob = standings()["of"]["bob"]

    assert (bob["games"], bob["wins"]) == (80, sum(game["winner"] == seat for game, seat in seats))
    assert bob["faults"] == {"illegal": 0, "timeout": 40, "crash": 0}
    assert (bob["mean_time"], bob["worst_time"]) == (0.0002, 0.0015)
    assert "Faults of bob: 40 timeout." in organiser("standings").stdout


def test_head_to_head_has_each_pair_both_ways(league, standings, organiser):
    met = {(each["bot"], each["opponent"]): each for each in standings()["head_to_head"]}

    assert len(met) == 6
    assert met["ann", "cy"]["wins"] == met["cy", "ann"]["losses"] == 40 - met["cy", "ann"]["wins"]
    assert f"{met['ann', 'cy']['rate']:.0%}" in organiser("standings").stdout.partition("Head to head")[2]


def test_the_anchor_is_zero_and_moves_nobody_else_apart(league, configure, standings):
    before = standings()["of"]
    configure("anchor: CY")
    after = standings()["of"]

    assert (after["cy"]["rating"], after["cy"]["rating_high"]) == (0, 0)
    assert after["ann"]["rating"] == pytest.approx(before["ann"]["rating"] - before["cy"]["rating"], abs=0.2)


def test_only_the_latest_version_ranks(league, store, standings):
    enter(store, "ann", "second")
    result = standings()

    assert [result["of"]["ann"][key] for key in ("version", "games", "rank")] == [2, 0, None]
    assert [(row["bot"], row["version"], row["games"]) for row in result["other_versions"]] == [
        ("ann", 1, 80)
    ]


def test_a_withdrawn_bots_games_leave_the_standings(league, store, standings):
    store.entries.set_status("cy", EntryStatus.WITHDRAWN)
    result = standings()

    assert (result["games"], set(result["of"])) == (40, {"ann", "bob"})
    assert [row["bot"] for row in result["absent"]] == ["cy"]


def test_unplayed_games_are_shown_apart_and_raise_no_rating(league, store, standings):
    before = standings()["of"]["ann"]
    store.games.add(fill(store, ["ann", "dud"], 0), [unplayed(number, broken=1) for number in range(50)])
    result = standings()

    assert result["of"]["ann"] == before | {"walkovers": 50}
    assert (result["unplayed"], result["of"]["dud"]["rating"]) == (50, None)
    assert "dud forfeited 50 games without play" in result["remarks"][0]


def test_games_outside_a_container_are_pointed_out(store, standings):
    store.games.add(fill(store, ["ann", "bob"], 2), [game._replace(sandbox="process") for game in games([2])])
    result = standings()

    assert result["sandbox"] == "mixed"
    assert "1 of the games" in result["remarks"][0]


def test_seasons_never_mix(league, store, standings, organiser):
    fill(store, ["ann", "bob"], 3, Settings(Rules(hand_size=5)))

    assert (standings()["games"], standings("--season", 1)["games"]) == (3, 120)
    assert "The settings or the seed have changed" in standings()["remarks"][0]
    assert "no season 3" in organiser("standings", "--season", 3, code=2).stderr


def test_a_gauntlets_opponent_is_rated_and_takes_no_rank(store, configure, standings):
    configure("format: {kind: gauntlet, against: [boss]}")
    fill(store, ["ann", "boss"], 20, weak=["ann"])

    assert [(row["bot"], row["rank"], row["opponent"]) for row in standings()["standings"]] == [
        ("boss", None, True),
        ("ann", 1, False),
    ]


def test_a_knockout_shows_its_bracket_and_ranks_by_it(organiser, standings):
    organiser.ladder(["ann", "bob", "cy", "di"], format="knockout")
    organiser.run()
    result, shown = standings(), organiser("standings").stdout
    final = result["stages"][0]["groups"][0]["rounds"][-1]

    assert [row["rank"] for row in result["standings"]] == [1, 2, 3, 3]
    assert final["matches"][0]["through"] == [result["standings"][0]["bot"]]
    assert shown.index("Semi-finals") < shown.index("Final") < shown.index("Rating")


@pytest.mark.parametrize("width", [50, 80])
def test_names_in_any_script_fit_the_terminal_and_stay_text(store, on_terminal, width):
    names = ["නිමල් පෙරේරා", "山田太郎のボット" * 3, "[red]:smile:", "a long name " * 8 + "!"]
    for pair in combinations(names, 2):
        fill(store, pair, 2)
    lines = on_terminal(width, "standings").plain.splitlines()
    head, rule, *rows = lines[2 : lines.index("", 2)]

    assert max(map(width_of, lines)) <= width
    assert {width_of(line) for line in (head, *rows) if "%" in line} == {len(rule)}
    assert any("[red]:smile:" in row for row in rows)
    assert ("Think ms" in head) == (width == 80)


@pytest.mark.parametrize(("name", "cells"), [("bot", 3), ("山田", 4), ("Zoe\u0308", 3), ("නිමල් පෙරේරා", 10)])
def test_widths_are_those_of_a_terminal(name, cells):
    assert width_of(name) == cells

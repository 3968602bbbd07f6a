import json
from pathlib import Path

import pytest

from arena.luck.values import NEWEST_NETWORK

KEPT = ("--state", "state.json", "--json")


@pytest.mark.parametrize(
    ("options", "deals"), [(["--unpaired"], 77), ([], 38), (["--field", "random", "tactician"], 19)]
)
def test_a_comparison_in_parts_equals_an_unbroken_one(compare, options, deals):
    seed = compare("--max-games", "77", "--seed", "5", *options, *KEPT, wins=0.6).json["seed"]
    rest = compare(*options, *KEPT, wins=0.6)

    assert rest.blocks[0].numbers[0] == deals
    assert rest.json == compare("--seed", seed, *options, "--json", wins=0.6).json


def test_a_comparison_that_began_unpaired_goes_on_so(compare):
    compare("--max-games", "10", "--unpaired", *KEPT)
    rest = compare("--max-games", "20", *KEPT)

    assert (rest.json["paired"], rest.json["games"], rest.blocks[0].numbers[0]) == (False, 20, 10)
    assert "goes on unpaired" in rest.err


def test_an_answer_is_given_again_without_a_game(compare):
    first, again = compare(*KEPT, wins=1), compare(*KEPT, wins=1)
    assert again.json == first.json
    assert not again.blocks


def test_a_finer_margin_goes_on_from_a_coarser_one(compare):
    coarse, fine = (compare("--margin", margin, "--seed", "1", *KEPT) for margin in ("10", "4"))
    assert fine.blocks[0].numbers[0] == coarse.json["deals"] < fine.json["deals"]


def test_ctrl_c_keeps_the_games(compare):
    def interrupt(block):
        if block.numbers[0] > 2000:
            raise KeyboardInterrupt

    stopped = compare("--margin", "0", "--seed", "1", *KEPT, on_block=interrupt, workers=1, code=130)
    kept = compare("--margin", "0", "--max-games", "1", *KEPT).json["games"]

    assert kept > 1
    assert f"Stopped after {kept:,} games" in stopped.err


def test_games_forfeited_unplayed_are_played_later(compare, design):
    deals = compare(*design.options, *KEPT, broken=(1, 430), workers=1, code=2).json["deals"]
    rest = compare("--max-games", "1000", *KEPT)

    assert 0 < deals == rest.blocks[0].numbers[0] <= 430
    assert (rest.json["games"], rest.json["unplayed"]) == (1000, 0)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--seats", "3"], "with 2 seats, not 3"),
        (["--rules", "party"], "with different rules"),
        (["--limits", "{move_time: 1s}"], "with different limits"),
        (["--seed", "2"], "with another seed"),
        (["--unpaired"], "in pairs, head to head, not unpaired"),
        (["--field", "random"], "in pairs, head to head, not against a field"),
        (["--set", "patience=3"], "with other parameters for new"),
    ],
)
def test_games_under_other_settings_are_not_mixed_in(compare, options, words):
    compare("--max-games", "10", *KEPT)
    before = Path("state.json").read_bytes()

    assert words in compare(*options, *KEPT, code=2).err
    assert Path("state.json").read_bytes() == before


def test_games_against_another_field_are_not_mixed_in(compare):
    compare("--max-games", "10", "--field", "random", *KEPT)

    assert "against other opponents" in compare("--field", "random", "tactician", *KEPT, code=2).err
    assert "instead of tactician" in compare("--field", "tactician", *KEPT, code=2).err


def test_games_of_a_changed_bot_are_not_mixed_in(compare):
    compare("--max-games", "10", *KEPT)
    Path("old/weights.txt").write_text("7")
    assert "other files, instead of old" in compare(*KEPT, code=2).err


@pytest.mark.parametrize(
    "text", ["my notes", "[]", "{}", "[" * 50_000, "0" * 2_000_000], ids=lambda text: text[:8]
)
def test_another_file_is_left_alone(compare, text):
    Path("state.json").write_text(text)
    assert "state.json" in compare(*KEPT, code=2).err
    assert Path("state.json").read_text() == text


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("format", 2),
        ("seed", 7),
        ("bots", None),
        ("bots", []),
        ("settings", []),
        ("totals", "AQ=="),
        ("totals", 7),
        ("design", "other"),
        ("tallies", []),
        ("tallies", ["AQ=="]),
        ("pairings", []),
        ("differences", [{}]),
        ("plain", "0:4"),
        ("plain", "9999:5"),
        ("adjusted", "0:-5 1:10"),
        ("slope", "nan"),
        ("highest", 2),
    ],
)
def test_a_damaged_file_is_refused(compare, key, value):
    compare("--max-games", "10", *KEPT)
    state = Path("state.json")
    saved = json.loads(state.read_text())
    part = next(part for part in (saved, saved["totals"], saved["totals"]["pairings"][0]) if key in part)
    part[key] = value
    state.write_text(json.dumps(saved))
    assert "state.json is damaged" in compare(*KEPT, code=2).err


def test_a_comparison_keeps_the_luck_network_that_it_began_with(compare):
    compare("--max-games", "10", *KEPT)
    state = Path("state.json")
    saved = json.loads(state.read_text())
    assert saved.pop("luck_network") == NEWEST_NETWORK

    state.write_text(json.dumps(saved))  # as the first release wrote it
    assert {block.luck_network for block in compare("--max-games", "20", *KEPT).blocks} == {1}
    assert json.loads(state.read_text())["luck_network"] == 1

    state.write_text(json.dumps(saved | {"luck_network": 99}))
    assert "by a later arena, with luck network 99" in compare(*KEPT, code=2).err
    state.write_text(json.dumps(saved | {"luck_network": "2"}))
    assert "state.json is damaged" in compare(*KEPT, code=2).err


def test_an_empty_file_and_one_saved_again_by_an_editor_both_serve(compare):
    state = Path("state.json")
    state.touch()
    compare("--max-games", "10", *KEPT)
    state.write_text(state.read_text(), encoding="utf-16", newline="\r\n")
    assert compare("--max-games", "20", *KEPT).blocks[0].numbers[0] == 5


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("new", "is not a file"),
        ("-", "is not a file"),
        ("nowhere/state.json", "cannot be written"),
        ("new/state.json", "one of the files of new"),
    ],
)
def test_a_bad_place_is_refused_before_any_game(compare, path, words):
    done = compare("--state", path, code=2)
    assert words in done.err
    assert not done.blocks

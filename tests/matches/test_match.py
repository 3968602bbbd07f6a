"""`arena match`."""

import json

import pytest

from tests.organiser import write_bots


def match(organiser, *arguments, code=0):
    return organiser("match", "--sandbox", "process", *arguments, code=code)


def test_equal_names_get_suffixes_and_nothing_is_stored(organiser):
    result = json.loads(match(organiser, "random", "random", "--games", 20, "--json").stdout)
    assert (result["games"], result["sandbox"]) == (20, "process")
    assert {row["bot"] for row in result["standings"]} == {"random-1", "random-2"}
    assert not list(organiser.folder.iterdir())


def test_the_printed_seed_gives_the_same_replays_in_order(organiser):
    first = match(organiser, "random", "tactician", "--games", 20, "--replays", "-")
    seed = first.stderr.partition("--seed ")[2].split()[0]
    match(organiser, "random", "tactician", "--games", 20, "--replays", "games.jsonl", "--seed", seed)
    assert (organiser.folder / "games.jsonl").read_text() == first.stdout
    ids = [json.loads(line)["id"] for line in first.stdout.splitlines()]
    assert [int(each.rpartition("-")[2]) for each in ids] == list(range(20))


def test_a_ladder_gives_its_settings_only_when_named_and_never_its_seed(organiser):
    organiser.ladder("ab", rules={"hand_size": 3}, seed="secret")
    match(organiser, "a.py", "b.py", "--games", 1)
    assert organiser.blocks.pop().settings.rules.hand_size == 7
    done = match(organiser, "a", "b", "--ladder", "ladder.yaml", "--limits", "{tables: 2}", "--json")
    block = organiser.blocks.pop()
    assert (block.settings.rules.hand_size, block.settings.limits.tables) == (3, 2)
    assert json.loads(done.stdout)["games"] == 10
    assert "secret" not in block.seed + done.stdout + done.stderr


def test_a_stored_version_can_play_against_todays_files(organiser):
    organiser.ladder([])
    write_bots(organiser.folder, "mine")
    organiser("submit", "mine.py")
    write_bots(organiser.folder, "mine", habit="crash")
    done = match(organiser, "mine.py", "mine@1", "--games", 4, "--json")
    assert {row["bot"]: row["wins"] for row in json.loads(done.stdout)["standings"]} == {
        "mine@1": 4,
        "mine": 0,
    }
    assert "KeyError: 'hand'" in done.stderr


def test_a_little_of_what_a_bot_prints_is_shown_once(organiser):
    write_bots(organiser.folder, "chatty", habit="prints")
    notices = match(organiser, "chatty.py", "random", "--games", 20).stderr
    assert notices.count("printed this") == notices.count("chatty printed this") == 1
    assert 0 < notices.count("  | thinking\n") < 20


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["random"], "a match has 2 to 10 bots, not 1"),
        (["random"] * 11, "a match has 2 to 10 bots, not 11"),
        (["random", "tactitian"], 'Did you mean "tactician"?'),
        (["random", "a@1"], "has no stored bots"),
        (["random", "random", "--games", 0], "--games"),
        (["random", "random", "--rules", "{stakcing: same}"], 'Did you mean "stacking"?'),
        (["random", "random", "--limits", "{move_time: 5}"], "--limits"),
        (["random", "random", "--seed", " "], "--seed"),
        (["random", "a.py", "--replays", "a.py"], "not overwritten"),
        (["random", "random", "--replays", "-", "--json"], "both write to stdout"),
    ],
)
def test_bad_input_is_refused_before_any_game(organiser, arguments, message):
    write_bots(organiser.folder, "a")
    assert message in match(organiser, *arguments, code=2).stderr
    assert not organiser.blocks


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("if False:\n    class A(Bot): ...", "has no Bot class"),
        ("class A(Bot): ...\nclass B(Bot): ...", "has several Bot classes (A, B)"),
    ],
)
def test_a_file_whose_import_gives_no_single_bot_is_bad_input(arena, tmp_path, source, message):
    (tmp_path / "mine.py").write_text(f"from arena_sdk import Bot\n{source}\n")
    done = arena("match", "mine.py", "random", "--sandbox", "process", "--workers", 1, "--json", code=2)
    assert "error: mine cannot play" in done.stderr
    assert done.stderr.count(message) == 1
    assert not done.stdout


def test_a_bot_that_fails_to_start_for_another_reason_is_a_result_and_is_quoted_once(arena, tmp_path):
    source = "from arena_sdk import Bot\nclass A(Bot): ...\nraise SystemExit('no weights')\n"
    (tmp_path / "mine.py").write_text(source)
    done = arena("match", "mine.py", "random", "--sandbox", "process", "--workers", 1, "--games", 2)
    assert done.stderr.count("no weights") == 1
    assert "2 forfeited without play" in done.stdout
    assert "Played" not in done.stderr

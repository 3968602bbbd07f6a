import json

import pytest

from arena.record.identity import Version
from tests.store.playing import enter, fill


@pytest.fixture(autouse=True)
def _league(store):
    fill(store, ["ann", "bob"], 12)
    fill(store, ["ann", "cy"], 12, faulty=["cy"])
    enter(store, "ann", "second")
    fill(store, ["ann", "bob"], 6, faulty=["bob"])


def listed(organiser, *arguments):
    return json.loads(organiser("games", "--json", *arguments).stdout)


def lost_by(name):
    return lambda game: name in game["seats"] and game["seats"][game["winner"]] != name


@pytest.mark.parametrize(
    ("arguments", "fits"),
    [
        ("", lambda game: True),
        ("--bot BOB", lambda game: "bob" in game["seats"]),
        ("--bot ann@2", lambda game: 2 in game["versions"]),
        ("--bot ann --against cy", lambda game: "cy" in game["seats"]),
        ("--bot bob --lost", lost_by("bob")),
        ("--fault", lambda game: any(event["kind"] == "fault" for event in game["events"])),
        ("--bot bob --fault --lost", lambda game: 2 in game["versions"] and lost_by("bob")(game)),
    ],
)
def test_a_filter_finds_exactly_its_games_over_all_pages(organiser, arguments, fits):
    wanted = [game["id"] for game in organiser.games() if fits(game)]
    first = listed(organiser, *arguments.split(), "--limit", 7)
    pages = [
        listed(organiser, *arguments.split(), "--limit", 7, "--page", at + 1) for at in range(first["pages"])
    ]

    assert first["total"] == len(wanted) > 0
    assert [game["id"] for page in pages for game in page["games"]] == wanted


def test_a_rivals_fault_is_not_the_bots(organiser):
    assert organiser("games", "--bot", "ann", "--fault").stdout == "No games.\n"


def test_a_page_far_past_the_last_is_empty(organiser):
    assert "the last is 2" in organiser("games", "--page", 10**30).stdout


def test_the_list_names_the_winner_and_the_faults(organiser):
    (game,) = listed(organiser, "--bot", "cy", "--lost", "--limit", 1)["games"]
    line = organiser("games", "--bot", "cy", "--lost").stdout.splitlines()[2]
    assert line.split() == [game["id"], "ann", "beat", "cy", str(game["turns"]), "cy:", "timeout"]


def test_the_longest_clean_game_is_a_highlight(organiser):
    longest = max(game["turns"] for game in listed(organiser, "--bot", "ann@1", "--against", "bob")["games"])
    assert listed(organiser, "--highlights")["highlights"][0]["value"] == longest
    assert f"lasted {longest} turns" in organiser("games", "--highlights").stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("games --lost", "name the bot"),
        ("games --bot anm", 'Did you mean "ann"'),
        ("games --bot ann@3", "has no version 3"),
        ("games --highlights --fault", "--highlights cannot be limited"),
        ("games --ladder other.yaml", "there is no such file"),
        ("logs nobody", "no bot on this ladder"),
        ("export ladder.yaml", "not overwritten"),
    ],
)
def test_bad_input_is_explained(organiser, arguments, words):
    assert words in organiser(*arguments.split(), code=2).stderr


def test_results_open_while_the_ladder_file_is_broken(organiser, configure):
    configure("bots: [")
    assert listed(organiser)["total"] == 30


def test_export_writes_every_game_and_nothing_private_unasked(organiser):
    assert json.loads(organiser("export", "all.jsonl", "--json").stdout)["games"] == 30
    text = (organiser.folder / "all.jsonl").read_text()

    assert len({json.loads(line)["id"] for line in text.splitlines()}) == 30
    assert "let me think" not in text
    assert organiser("export", "-", "--private").stdout.count("let me think") == 18


def test_the_order_of_the_games_is_not_that_of_their_arrival(organiser, store):
    late = fill(store, ["abe", "bob"], 1)
    assert organiser.games()[0]["id"] == listed(organiser)["games"][0]["id"] == f"{late.tag}-0"


def test_an_export_that_fails_leaves_the_last_one(organiser, store):
    (organiser.folder / "all.jsonl").write_text("the last one")
    store._database.write("UPDATE records SET events = x'01ff' WHERE id = 20")

    assert "is damaged (game " in organiser("export", "all.jsonl", code=1).stderr
    assert [path.read_text() for path in organiser.folder.glob("*.[jp]*")] == ["the last one"]


def test_logs_are_by_version(organiser, store):
    store.logs.append(Version("ann", 1), "hello\n")

    assert organiser("logs", "ann@1").stdout == "hello\n"
    assert "ann@2 has printed nothing" in organiser("logs", "ann").stderr

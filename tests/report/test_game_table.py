import csv

from arena.config.settings import Settings
from arena_sdk import Rules
from tests.store import playing
from tests.store.playing import fill, unplayed


def table(organiser, *options, name="games.csv"):
    organiser("export", name, *options)
    with (organiser.folder / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_each_row_says_what_the_games_replay_does(organiser, store):
    fill(store, ["ann", "bob"], 6, faulty=["bob"])
    rows, replays = table(organiser, name="GAMES.CSV"), organiser.games()

    assert len(rows) == 6
    for row, replay in zip(rows, replays, strict=True):
        assert (row["id"], int(row["turns"])) == (replay["id"], replay["turns"])
        assert row["winner"] == replay["seats"][replay["winner"]] == row[f"bot_{row['winner_seat']}"]
        for seat, bot in enumerate(replay["seats"]):
            assert (row[f"bot_{seat}"], int(row[f"faults_{seat}"])) == (bot, bot == "bob")
            assert int(row[f"place_{seat}"]) == replay["places"][seat]
            assert float(row[f"luck_{seat}"]) == replay["luck"][seat]


def test_seasons_of_different_sizes_share_the_columns(organiser, store):
    fill(store, ["ann", "bob", "cy"], 1, Settings(Rules(), 3))
    fill(store, ["ann", "bob"], 1)
    rows = table(organiser)

    assert [(row["season"], row["seats"], bool(row["bot_2"])) for row in rows] == [
        ("1", "3", True),
        ("2", "2", False),
    ]


def test_a_game_that_was_forfeited_before_the_deal_says_so(organiser, store):
    store.games.add(fill(store, ["ann", "bob"], 1), [unplayed(1)])
    assert [(row["played"], row["turns"] == "0") for row in table(organiser)] == [("1", False), ("0", True)]


def test_notes_are_private_and_never_a_formula(organiser, store, monkeypatch):
    note = playing.Note
    monkeypatch.setattr(playing, "Note", lambda *place: note(*place[:-1], "=1+1"))
    fill(store, ["ann", "bob"], 1, faulty=["ann"])

    assert "1+1" not in str(table(organiser))
    (row,) = table(organiser, "--private")
    assert (row["notes_0"], row["traceback_0"], row["notes_1"]) == ("'=1+1", "Traceback: asleep", "")

import hashlib
import json

import pytest

from arena.bots.package import Package
from arena.config.settings import Settings
from arena_sdk import Rules
from tests.store.playing import SEED, fill, games, unplayed


@pytest.fixture
def match(store):
    fill(store, ["ann", "bob", "cy"], 4, Settings(Rules.preset("party"), 3), faulty=["cy"])
    return store.games.add(
        fill(store, ["ann", "bob"], 10, faulty=["bob"]), [unplayed(10)], given_up={0: "it did not start"}
    )


def test_sound_games_of_every_season_pass_and_the_seed_stays_secret(organiser, match):
    shown, as_json = organiser("verify").stdout, organiser("verify", "--json").stdout

    assert "Checked 15 games: all agree" in shown
    assert (json.loads(as_json)["games"], json.loads(as_json)["differences"]) == (15, 0)
    assert SEED not in shown + as_json


def test_the_revealed_seed_has_the_hash_that_the_standings_showed(organiser, store):
    store.seasons.begin(Settings(), None)
    promised = json.loads(organiser("standings", "--json").stdout)["seed_hash"]
    revealed = organiser("verify", "--reveal")

    assert hashlib.sha256(revealed.stdout.split("Seed: ")[1].strip().encode()).hexdigest() == promised
    assert "not closed" in revealed.stderr


@pytest.mark.parametrize(
    ("tampering", "words"),
    [
        ("UPDATE seasons SET seed = 'another'", "does not match the seed"),
        ("UPDATE games SET record = 5 WHERE record = 7", "game {tag}-2: event"),
        (
            "DELETE FROM games WHERE match = 2 AND number = 3",
            "stored games (10) differ from those it counted (11)",
        ),
        ("UPDATE games SET record = 15 WHERE record = 7", "totals are not the sum of its games"),
        ("UPDATE packages SET archive = x'00'", "ann@1: its files do not match the hash"),
        ("UPDATE records SET remarks = NULL WHERE id = 7", "is damaged (game {tag}-2 "),
    ],
)
def test_a_changed_store_fails(organiser, store, match, tampering, words):
    store._database.write(tampering)
    done = organiser("verify", code=3)
    assert words.format(tag=match.tag) in done.stdout + done.stderr


def test_a_swapped_bot_fails(organiser, store, match):
    store._database.write("UPDATE packages SET archive = ?", Package.of({"bot.py": b"# better"}).archive)
    assert json.loads(organiser("verify", "--json", code=3).stdout)["differences"] == 3


def test_a_result_that_was_turned_round_fails_though_the_totals_agree(organiser, store, match):
    (game,) = games([11], key=match.key.text)
    store.games.add(match, [game._replace(winner=1 - game.winner, places=game.places[::-1])])

    assert [each["where"] for each in json.loads(organiser("verify", "--json", code=3).stdout)["listed"]] == [
        f"game {match.tag}-11"
    ]


def test_an_entrant_can_check_a_file_against_the_revealed_seed(organiser, match):
    organiser("export", "games.jsonl")

    assert "Checked 15 games" in organiser("verify", "--from", "games.jsonl", "--seed", SEED).stdout
    assert "right seed" in organiser("verify", "--from", "games.jsonl", "--seed", "7", code=3).stderr
    assert "give both --from FILE and --seed" in organiser("verify", "--from", "games.jsonl", code=2).stderr


def test_a_game_put_down_to_the_other_bot_fails(organiser, match):
    game = organiser.games()[5]
    (organiser.folder / "game.json").write_text(json.dumps(game | {"seats": game["seats"][::-1]}))
    assert (
        "its bots do not match" in organiser("verify", "--from", "game.json", "--seed", SEED, code=3).stdout
    )

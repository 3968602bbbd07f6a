import hashlib
import json

import pytest

from arena.bots.package import Package
from arena.config.settings import Settings
from arena.formats.draw_state import Draw, write_memory
from arena.luck import measure_luck, values
from arena.record.identity import Version
from arena.record.packing import unpack_events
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
        ("UPDATE games SET lost = 0", "game {tag}-2: it is listed under the wrong losses or faults"),
        ("UPDATE matches SET given_up = '[]'", "ann forfeits games, but never left the match"),
        ("UPDATE matches SET tag = '0123456789' WHERE id = 2", "its tag does not follow from its key"),
        ("UPDATE matches SET stored = '[0, 11, 12]'", "is damaged (match "),
        ("INSERT INTO bests VALUES (2, 'longest', 1, 900)", "its highlights are not its best games"),
        ("INSERT INTO bests VALUES (9, 'longest', 1, 900)", "some belong to no stored match"),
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


def listed(organiser, *arguments):
    found = json.loads(organiser("verify", "--json", *arguments, code=3).stdout)
    return [(each["where"], each["what"]) for each in found["listed"]]


def with_fault(game, **changes):
    return game._replace(faults=(game.faults[0]._replace(**changes),))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda game: game._replace(luck=(game.luck[0] + 1, game.luck[1] - 1)), "its luck does not match"),
        (lambda game: game._replace(luck_network=7), "network 7, which this arena lacks. Upgrade"),
        (lambda game: game._replace(turns=game.turns + 1), "turns and decisions"),
        (lambda game: game._replace(decisions=(900, 900)), "turns and decisions"),
        (lambda game: game._replace(faults=()), "its faults do not match"),
        (lambda game: with_fault(game, turn=3), "its faults do not match"),
        (lambda game: with_fault(game, turn=0), "its faults do not match"),
        (lambda _: unplayed(11)._replace(winner=None), "not that of a forfeit"),
        (lambda _: unplayed(11)._replace(luck=(5, -5)), "turns, points, times or luck"),
        (lambda _: with_fault(unplayed(11), kind="timeout"), "other than a failed start"),
    ],
)
@pytest.mark.slow
def test_a_figure_that_was_changed_with_its_checksum_and_totals_fails(organiser, store, match, change, words):
    (game,) = games([11], key=match.key.text, faulty=[1])
    store.games.add(match, [change(game)])
    organiser("export", "games.jsonl")

    for source in ((), ("--from", "games.jsonl", "--seed", SEED)):
        ((where, what),) = listed(organiser, *source)
        assert (where, words in what) == (f"game {match.tag}-11", True)


@pytest.mark.parametrize("changes", [{"kind": "illegal"}, {"event": 3}, {"seat": 1}])
def test_a_fault_that_is_not_the_one_in_the_events_fails(organiser, store, match, changes):
    (game,) = games([11], key=match.key.text, faulty=[1])
    store.games.add(match, [with_fault(game, **changes)])
    assert listed(organiser) == [(f"game {match.tag}-11", "its faults do not match its events")]


def test_each_game_is_checked_with_the_luck_network_that_it_names(organiser, store, match, monkeypatch):
    weights = json.loads(values.NETWORKS[1].read_text())
    weights["two seats"] = weights["more seats"]
    (organiser.folder / "later.json").write_text(json.dumps(weights))
    monkeypatch.setitem(values.NETWORKS, 900, organiser.folder / "later.json")
    first, second = games([11, 12], key=match.key.text)
    (luck,) = measure_luck([unpack_events(first.events)], Rules(), 2, 900)
    store.games.add(match, [first._replace(luck=luck, luck_network=900), second._replace(luck_network=900)])

    assert listed(organiser) == [(f"game {match.tag}-12", "its luck does not match its cards")]


def test_a_match_may_mix_games_of_every_luck_network(organiser, store, match):
    mixed = []
    for game, network in zip(games(range(11, 15), key=match.key.text), (1, 2, 2, 1), strict=True):
        (luck,) = measure_luck([unpack_events(game.events)], Rules(), 2, network)
        mixed.append(game._replace(luck=luck, luck_network=network))
    store.games.add(match, [*mixed[:3], mixed[3]._replace(luck_network=2)])

    assert listed(organiser) == [(f"game {match.tag}-14", "its luck does not match its cards")]


def test_a_draw_must_name_stored_versions(organiser, store, match):
    draw = Draw("", ((Version("ann"), Version("bob", 2)),), {})
    store.seasons.remember(store.seasons.current(), write_memory([draw]))
    assert listed(organiser) == [("season 2", "its draw names bob@2, which is not stored")]

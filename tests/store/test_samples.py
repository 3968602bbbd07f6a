"""Stored data always opens: a store and its replays, as each format wrote them. See make_sample.py."""

import csv
import json

import pytest

from arena.store.schema import FORMAT
from arena.store.store import Store
from tests.organiser import Organiser
from tests.store.sample import restore


@pytest.fixture(params=range(1, FORMAT + 1), ids="format {}".format)
def organiser(request, tmp_path, monkeypatch):
    restore(request.param, tmp_path)
    return Organiser(tmp_path, monkeypatch)


@pytest.fixture
def replays(organiser):
    return [json.loads(line) for line in (organiser.folder / "replays.jsonl").read_text().splitlines()]


def as_known(now, then):
    """`now` without the keys that have been added since."""
    if isinstance(then, dict):
        return {key: as_known(now[key], value) for key, value in then.items()}
    return [as_known(*pair) for pair in zip(now, then, strict=True)] if isinstance(then, list) else now


def test_the_sample_has_something_of_everything(replays):
    kinds = {event.get("fault", event["kind"]) for replay in replays for event in replay["events"]}
    sorts = {(replay["season"], replay["played"], bool(replay["voided"])) for replay in replays}

    assert kinds >= {"illegal", "crash", "forfeit", "note", "score", "swap"}
    assert sorts == {(1, True, False), (1, False, False), (2, True, False), (2, True, True)}


def test_every_stored_game_comes_out_as_it_did(organiser, replays):
    exported = [json.loads(line) for line in organiser("export", "-", "--private").stdout.splitlines()]
    assert as_known(exported, replays) == replays


def test_every_replay_in_the_file_opens(organiser, replays):
    for replay in replays:
        shown = organiser("replay", replay["id"], "--from", "replays.jsonl", "--json", "--private").stdout
        assert as_known(json.loads(shown), replay) == replay


def test_the_games_still_follow_from_the_seed(organiser, replays):
    result = json.loads(organiser("verify", "--reveal", "--json").stdout)

    assert (result["games"], result["differences"]) == (len(replays), 0)
    organiser("verify", "--from", "replays.jsonl", "--seed", result["seeds"][0]["seed"])


def test_the_entrants_and_their_results_are_the_same(organiser):
    def facts(text):
        kept = ("name", "team", "Number", "version", "status", "reason", "rank", "games", "wins", "faults")
        return [[row[key] for key in kept] for row in csv.DictReader(text.lstrip("\ufeff").splitlines())]

    then = (organiser.folder / "grades.csv").read_text("utf-8")
    assert facts(organiser("standings", "--csv", "-").stdout) == facts(then)
    with Store.for_reading(organiser.folder / "ladder.yaml") as store:
        assert b"class Careless" in store.entries.package("careless").files()["bot.py"]


def test_a_run_goes_on_in_the_same_season(organiser):
    before = organiser.run()
    ladder = organiser.folder / "ladder.yaml"
    ladder.write_text(ladder.read_text().replace("games: 2", "games: 3"))
    after = organiser.run()

    assert (before["new_games"], before["season"], after["season"]) == (0, 2, 2)
    assert after["games"] - before["games"] == after["new_games"] > 0


def test_a_crash_in_mid_game_cannot_pass_for_an_empty_seat(organiser, replays):
    seed = json.loads(organiser("verify", "--reveal", "--json").stdout)["seeds"][0]["seed"]
    replay, crash = next(
        (replay, event)
        for replay in replays
        for event in replay["events"]
        if event.get("fault") == "crash" and event["turn"]
    )
    crash["turn"] = 0
    (organiser.folder / "game.json").write_text(json.dumps(replay))

    said = organiser("verify", "--from", "game.json", "--seed", seed, code=3).stdout
    assert "a bot that had left the match made a move" in said
